; The structure of a Ruby file. docs/languages.md explains each capture.

[(method name: (_) @function.name body: (_) @function.body)
 (singleton_method name: (_) @function.name body: (_) @function.body)] @function
((method name: (_) @_name) @constructor (#match? @_name "^initialize$"))
[(class name: (_) @class.name) (module name: (_) @class.name)] @class

((body_statement (identifier) @section) (#match? @section "^(private|protected)$") (#set! access private))
((body_statement (identifier) @section) (#match? @section "^public$") (#set! access public))
; `private` on a line of its own does not reach `def self.name`.
((singleton_method) @access (#not-parent? @access argument_list) (#set! access public))
((call method: (_) @_word arguments: (argument_list [(method) @access (singleton_method) @access (simple_symbol) @named]))
  (#match? @_word "^(private|protected|private_class_method)$") (#set! access private))

([(program (_) @statement) (body_statement (_) @statement) (block_body (_) @statement) (then (_) @statement)
  (else (_) @statement) (do (_) @statement) (begin (_) @statement) (ensure (_) @statement)]
  (#not-kind? @statement comment rescue else ensure heredoc_body empty_statement uninterpreted))
([(method body: (_) @statement) (singleton_method body: (_) @statement)] (#not-kind? @statement body_statement))

(assignment left: [(identifier) (constant) (instance_variable)] @binding.name @assignment.name) @binding @assignment
(call method: (_) @call.name) @call

[(assignment) (return) (pair)] @context
[(if condition: (_) @context) (unless condition: (_) @context) (while condition: (_) @context)]
(string "\"" @delimiter)
(string_content) @text
[(integer) (float)] @number
