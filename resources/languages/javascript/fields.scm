; Class fields, which TypeScript's grammar names differently.

((field_definition property: (_) @function.name value: (_ body: (_) @function.body) @_value) @function
  (#kind? @_value arrow_function function_expression))
((field_definition property: (private_property_identifier)) @access (#set! access private))
((field_definition value: (_) @clause @clause.expression)
  (#not-kind? @clause arrow_function function_expression generator_function class))
