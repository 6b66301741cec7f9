; What C++ adds to c/structure.scm.

(function_definition declarator: (operator_cast type: (_) @function.name) body: (_) @function.body) @function
((function_definition !type declarator: (function_declarator declarator: (_) @_name)) @constructor
  (#not-match? @_name "operator"))

((class_specifier name: (_) @class.name body: (_)) @class (#set! members private))
[(struct_specifier name: (_) @class.name body: (_)) (union_specifier name: (_) @class.name body: (_))] @class
((field_declaration_list (access_specifier) @section) (#match? @section "public") (#set! access public))
((field_declaration_list (access_specifier) @section) (#not-match? @section "public") (#set! access private))
(namespace_definition !name) @hidden

[(for_range_loop) (throw_statement) (try_statement) (co_return_statement) (co_yield_statement)] @statement
(call_expression function: (qualified_identifier name: (identifier) @call.name)) @call
