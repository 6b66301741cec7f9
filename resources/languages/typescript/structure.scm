; What TypeScript adds to javascript/structure.scm.

((public_field_definition name: (_) @function.name value: (_ body: (_) @function.body) @_value) @function
  (#kind? @_value arrow_function function_expression))
((abstract_class_declaration name: (_) @class.name) @class (#set! access unexported))
((public_field_definition name: (private_property_identifier)) @access (#set! access private))
([(method_definition (accessibility_modifier) @_word) (public_field_definition (accessibility_modifier) @_word)] @access
  (#not-match? @_word "public") (#set! access private))
((public_field_definition value: (_) @clause @clause.expression)
  (#not-kind? @clause arrow_function function_expression generator_function class))
((expression_statement (internal_module)) @uncounted)
