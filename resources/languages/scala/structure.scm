; The structure of a Scala file. docs/languages.md explains each capture.

(function_definition name: (_) @function.name body: (_) @function.body) @function
((function_definition name: (_) @_name) @constructor (#match? @_name "^this$"))
[(class_definition name: (_) @class.name) (object_definition name: (_) @class.name)
 (trait_definition name: (_) @class.name) (enum_definition name: (_) @class.name)] @class
((modifiers (access_modifier) @modifier) (#set! access private))

([(block (_) @statement) (indented_block (_) @statement)]
  (#not-kind? @statement comment block_comment function_definition import_declaration))
((function_definition body: (_) @statement) (#not-kind? @statement block indented_block))
(template_body [(val_definition) (var_definition)] @statement)

(val_definition pattern: (identifier) @binding.name @assignment.name) @binding @assignment
(call_expression function: [(identifier) @call.name (field_expression field: (_) @call.name)]) @call

[(val_definition) (var_definition) (assignment_expression) (case_clause)] @context
(if_expression condition: (_) @context)
