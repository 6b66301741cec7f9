; The structure of a Swift file. docs/languages.md explains each capture.

[(function_declaration "func" . _ @function.name body: (_) @function.body)
 (property_declaration name: (_) @function.name computed_value: (_) @function.body)
 (subscript_declaration "subscript" @function.name (computed_property) @function.body)] @function
[(init_declaration "init" @function.name body: (_) @function.body)
 (deinit_declaration "deinit" @function.name body: (_) @function.body)] @function @constructor
(class_declaration name: [(type_identifier) (user_type)] @class.name) @class
((visibility_modifier) @modifier (#match? @modifier "^(file)?private$") (#set! access private))

((statements (_) @statement) (#not-kind? @statement comment multiline_comment))

(property_declaration name: (_) @binding.name @assignment.name) @binding @assignment
(navigation_suffix suffix: (simple_identifier) @call.name) @call
(call_expression . (simple_identifier) @call.name) @call

[(property_declaration) (assignment) (control_transfer_statement)] @context
(line_str_text) @text
