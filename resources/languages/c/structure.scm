; What C and C++ share. docs/languages.md explains each capture.

(function_definition
  declarator: [(function_declarator declarator: (_) @function.name)
               (_ (function_declarator declarator: (_) @function.name))
               (_ (_ (function_declarator declarator: (_) @function.name)))]
  body: (_) @function.body) @function
((function_definition (storage_class_specifier) @_word) @access
  (#match? @_word "static") (#not-parent? @access field_declaration_list template_declaration) (#set! access private))

[(expression_statement) (return_statement) (break_statement) (continue_statement) (goto_statement) (if_statement)
 (switch_statement) (for_statement) (while_statement) (do_statement)] @statement
(declaration declarator: (init_declarator)) @statement

(init_declarator declarator: (identifier) @binding.name @assignment.name) @binding @assignment
(call_expression function: [(identifier) @call.name (field_expression field: (_) @call.name)]) @call

[(expression_statement) (init_declarator) (return_statement)] @context
[(if_statement condition: (_) @context) (while_statement condition: (_) @context)]
[(string_content) (character)] @text
(number_literal) @number
