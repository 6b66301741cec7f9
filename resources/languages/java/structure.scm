; The structure of a Java file. docs/languages.md explains each capture.

((method_declaration name: (_) @function.name body: (_) @function.body) @function (#set! access private))
[(constructor_declaration name: (_) @function.name body: (_) @function.body)
 (compact_constructor_declaration name: (_) @function.name body: (_) @function.body)] @function @constructor
[(class_declaration name: (_) @class.name) (enum_declaration name: (_) @class.name)
 (record_declaration name: (_) @class.name)] @class
((interface_declaration name: (_) @class.name) @class (#set! members public))
((method_declaration (modifiers "public")) @access (#set! access public))
([(method_declaration (modifiers "private")) (class_declaration (modifiers "private"))] @access (#set! access private))

[(expression_statement) (local_variable_declaration) (return_statement) (throw_statement) (break_statement)
 (continue_statement) (yield_statement) (assert_statement) (if_statement) (for_statement) (enhanced_for_statement)
 (while_statement) (do_statement) (try_statement) (try_with_resources_statement) (synchronized_statement)
 (explicit_constructor_invocation)] @statement
(block (switch_expression) @statement)
(field_declaration declarator: (variable_declarator value: (_))) @statement

(variable_declarator name: (identifier) @binding.name @assignment.name) @binding @assignment
(method_invocation name: (_) @call.name) @call
(object_creation_expression type: (type_identifier) @call.name) @call
((method_invocation name: (_) @_name) @assertion (#match? @_name "^(assert|verify$|fail$)"))
(lambda_expression) @lambda

[(expression_statement) (variable_declarator) (return_statement) (throw_statement)] @context
[(if_statement condition: (_) @context) (while_statement condition: (_) @context)]
(string_fragment) @text

; What PIT's descriptions speak of.
[(binary_expression operator: _ @operation.sign) (assignment_expression operator: _ @operation.sign)
 (update_expression ["++" "--"] @operation.sign)] @operation
(return_statement (_) @returned (#not-kind? @returned line_comment block_comment))
[(if_statement condition: (_) @tested) (while_statement condition: (_) @tested) (do_statement condition: (_) @tested)
 (for_statement condition: (_) @tested) (ternary_expression condition: (_) @tested)
 (unary_expression operator: "!" operand: (_) @tested)
 (binary_expression left: (_) @tested operator: ["&&" "||"])
 (binary_expression operator: ["&&" "||"] right: (_) @tested)]
(unary_expression operator: "!") @negation
