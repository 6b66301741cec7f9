; What JavaScript and TypeScript share. docs/languages.md explains each capture.

([(function_declaration name: (_) @function.name body: (_) @function.body)
  (generator_function_declaration name: (_) @function.name body: (_) @function.body)
  (variable_declarator name: (identifier) @function.name value: (_ body: (_) @function.body) @_value
    (#kind? @_value arrow_function function_expression generator_function))] @function
  (#set! access unexported))
((variable_declarator name: (identifier) @function.name
   value: (call_expression function: (_) @_wrapper arguments: (arguments . (_ body: (_) @function.body) @_value))) @function
  (#match? @_wrapper "^(React\\.)?(memo|forwardRef|observer)$") (#kind? @_value arrow_function function_expression)
  (#set! access unexported))
(method_definition name: (_) @function.name body: (_) @function.body) @function
([(pair key: (_) @function.name value: (_ body: (_) @function.body) @_value)
  (assignment_expression left: (member_expression property: (_) @function.name) right: (_ body: (_) @function.body) @_value)
  (export_statement "default" @function.name value: (_ body: (_) @function.body) @_value)] @function
  (#kind? @_value arrow_function function_expression generator_function))
((method_definition name: (_) @_name) @constructor (#match? @_name "^constructor$"))
((method_definition name: (private_property_identifier)) @access (#set! access private))

((class_declaration name: (_) @class.name) @class (#set! access unexported))
((variable_declarator name: (identifier) @class.name value: (class)) @class (#set! access unexported))
(assignment_expression right: (class name: (_) @class.name) @class)

(export_statement) @export
((export_statement declaration: [(_ name: (_) @named) (_ (variable_declarator name: (_) @named))]) (#set! access public))
((export_statement value: [(identifier) @named (call_expression arguments: (arguments (identifier) @named))]) (#set! access public))
((export_specifier name: (_) @named) (#set! access public))
((export_statement value: (object [(shorthand_property_identifier) @named (pair value: (identifier) @named)])) (#set! access public))
((assignment_expression left: (member_expression) @export) (#match? @export "^(module\\.)?exports\\b"))
((assignment_expression left: (member_expression) @_target
   right: [(identifier) @named (object [(shorthand_property_identifier) @named (pair value: (identifier) @named)])])
  (#match? @_target "^(module\\.)?exports\\b") (#set! access public))

; Statements count as they do for Istanbul.
([(program (_) @statement) (statement_block (_) @statement) (switch_case ":" (_) @statement)
  (switch_default (_) @statement)] (#not-kind? @statement comment html_comment hash_bang_line))
([(if_statement consequence: (_) @statement @alone) (else_clause (_) @statement @alone)
  (for_statement body: (_) @statement @alone) (for_in_statement body: (_) @statement @alone)
  (while_statement body: (_) @statement @alone) (do_statement body: (_) @statement @alone)
  (with_statement body: (_) @statement @alone)] (#not-kind? @statement statement_block comment))
((arrow_function body: (_) @statement @uncounted @concise) (#not-kind? @statement statement_block))
((arrow_function body: (_) @clause @clause.expression) (#not-kind? @clause statement_block))
([(program (_) @uncounted) (statement_block (_) @uncounted) (switch_case ":" (_) @uncounted) (switch_default (_) @uncounted)]
  (#not-kind? @uncounted expression_statement lexical_declaration variable_declaration export_statement return_statement
    throw_statement break_statement continue_statement if_statement switch_statement for_statement for_in_statement
    while_statement do_statement try_statement labeled_statement with_statement debugger_statement))
([(lexical_declaration) (variable_declaration)] @uncounted (#not-match? @uncounted "=(?!>)"))
((export_statement) @uncounted (#not-match? @uncounted "^export\\s+(const|let|var)\\s(?!\\s*enum\\b)[^=]*="))
(expression_statement . (string)) @prologue @uncounted
((_ "," . (variable_declarator value: (_) @clause @clause.expression))
  (#not-kind? @clause arrow_function function_expression generator_function class))

(variable_declarator name: (identifier) @binding.name @assignment.name) @binding @assignment
(call_expression function: [(identifier) @call.name (member_expression property: (_) @call.name)]) @call
(new_expression constructor: (identifier) @call.name) @call
((call_expression function: (_) @_function) @assertion (#match? @_function "^(assert\\b|expect\\()"))

[(expression_statement) (variable_declarator) (return_statement) (throw_statement) (pair)] @context
[(if_statement condition: (_) @context) (while_statement condition: (_) @context)]
["\"" "'"] @delimiter
(string_fragment) @text
(number) @number
