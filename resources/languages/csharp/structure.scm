; The structure of a C# file. docs/languages.md explains each capture.

([(method_declaration name: (_) @function.name body: (_) @function.body)
  (local_function_statement name: (_) @function.name body: (_) @function.body)
  (operator_declaration operator: _ @function.name body: (_) @function.body)
  (conversion_operator_declaration type: (_) @function.name body: (_) @function.body)
  (property_declaration name: (_) @function.name [(accessor_list) (arrow_expression_clause)] @function.body)
  (indexer_declaration "this" @function.name [(accessor_list) (arrow_expression_clause)] @function.body)] @function
  (#not-match? @function.body "^\\{(\\s*(\\w+\\s+)*(get|set|init);)+\\s*\\}$") (#set! access private))
[(constructor_declaration name: (_) @function.name body: (_) @function.body)
 (destructor_declaration name: (_) @function.name body: (_) @function.body)] @function @constructor
[(class_declaration name: (_) @class.name) (struct_declaration name: (_) @class.name)
 (record_declaration name: (_) @class.name)] @class
((interface_declaration name: (_) @class.name) @class (#set! members public))
((modifier) @modifier (#match? @modifier "^public$") (#set! access public))
((explicit_interface_specifier) @modifier (#set! access public))
((modifier) @modifier (#match? @modifier "^private$") (#not-parent? @modifier accessor_declaration) (#set! access private))

[(expression_statement) (local_declaration_statement) (return_statement) (throw_statement) (break_statement)
 (continue_statement) (yield_statement) (if_statement) (switch_statement) (for_statement) (foreach_statement)
 (while_statement) (do_statement) (try_statement) (using_statement) (lock_statement) (arrow_expression_clause)] @statement

(variable_declarator name: (_) @binding.name @assignment.name) @binding @assignment
(invocation_expression function: [(identifier) @call.name (member_access_expression name: (identifier) @call.name)]) @call

[(expression_statement) (variable_declarator) (return_statement) (throw_statement) (arrow_expression_clause)] @context
[(if_statement condition: (_) @context) (while_statement condition: (_) @context)]
(string_literal_content) @text
