; The structure of a Rust file. docs/languages.md explains each capture.

((function_item name: (_) @function.name body: (_) @function.body) @function (#set! access private))
((function_item (visibility_modifier) @_word) @access (#not-match? @_word "self") (#set! access public))
(impl_item !trait type: [(generic_type type: (_) @class.name) (_) @class.name] (#not-kind? @class.name generic_type)) @class
((impl_item trait: (_) type: [(generic_type type: (_) @class.name) (_) @class.name]) @class
  (#not-kind? @class.name generic_type) (#set! members public))
((trait_item name: (_) @class.name) @class (#set! members public))
((attribute_item) @unbuilt . (mod_item body: (_) @unbuilt.body) (#match? @unbuilt "^#\\[cfg\\(test\\)\\]$"))

((block (_) @statement)
  (#not-kind? @statement line_comment block_comment attribute_item inner_attribute_item empty_statement label
              function_item struct_item enum_item impl_item use_declaration))
[(source_file [(const_item) (static_item)] @statement) (declaration_list [(const_item) (static_item)] @statement)]

[(let_declaration pattern: (identifier) @binding.name @assignment.name) (const_item name: (_) @binding.name @assignment.name)
 (static_item name: (_) @binding.name @assignment.name)] @binding @assignment
(call_expression function: [(identifier) @call.name (field_expression field: (_) @call.name)
                            (scoped_identifier name: (_) @call.name)]) @call

[(let_declaration) (return_expression) (assignment_expression) (match_arm) (field_initializer)] @context
[(if_expression condition: (_) @context) (while_expression condition: (_) @context)]
(string_content) @text
