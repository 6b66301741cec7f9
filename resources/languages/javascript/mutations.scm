; Where JavaScript and TypeScript are mutated. Each group's edits are in operators.json; docs/languages.md explains the captures.

((binary_expression operator: ["<" "<=" ">" ">=" "==" "!=" "===" "!=="] @mutate.edit) @mutate
  (#set! group comparison) (#set! site operands))
((binary_expression left: (_) @_left operator: ["+" "-" "*" "/" "%" "<<" ">>" ">>>"] @mutate.edit right: (_) @_right) @mutate
  (#not-match? @_left "[\"'`]$") (#not-match? @_right "^[\"'`]") (#set! group arithmetic) (#set! site operands))

; These edits change precedence, so the switch takes in the whole chain of operators.
((binary_expression operator: ["&" "|" "^" "**" "&&" "||"] @mutate.edit) @mutate
  (#widen! @mutate binary_expression) (#set! group regrouping))
((binary_expression left: (_) @mutate.first operator: "??" right: (_) @mutate.second) @mutate
  (#parent? @mutate binary_expression) (#set! group inner-nullish))
((binary_expression left: (_) @mutate.first operator: "??" right: (_) @mutate.second) @mutate
  (#not-parent? @mutate binary_expression) (#kind? @mutate.first binary_expression) (#set! group inner-nullish))
((binary_expression left: (_) @_left operator: "??" @mutate.edit) @mutate
  (#not-parent? @mutate binary_expression) (#not-kind? @_left binary_expression) (#set! group regrouping))

((unary_expression operator: ["!" "~"] @mutate.edit) @mutate (#not-parent? @mutate expression_statement)
  (#not-match? @mutate "^.\\s*\\{") (#set! group negation))
((unary_expression operator: ["+" "-"] @mutate.edit argument: (_) @_operand) @mutate (#not-match? @_operand "^0$")
  (#set! group sign))
((update_expression operator: _ @mutate.edit) @mutate (#set! group update))
((augmented_assignment_expression operator: _ @mutate.edit right: (_) @_right) @mutate
  (#not-kind? @_right string template_string) (#set! group assignment))
((augmented_assignment_expression operator: ["&&=" "||=" "??="] @mutate.edit right: [(string) (template_string)]) @mutate
  (#set! group assignment))

([(if_statement condition: (_) @mutate) (ternary_expression condition: (_) @mutate)] (#set! group condition) (#set! site condition))
([(while_statement condition: (_) @mutate) (do_statement condition: (_) @mutate) (for_statement condition: (expression) @mutate)]
  (#set! group to-false) (#set! site condition))
((binary_expression left: (_) @mutate operator: "&&") (#holds? @mutate "<" "<=" ">" ">=" "==" "!=" "===" "!==")
  (#set! group to-true) (#set! site condition))
((binary_expression operator: "&&" right: (_) @mutate) (#holds? @mutate "<" "<=" ">" ">=" "==" "!=" "===" "!==")
  (#set! group to-true) (#set! site condition))
((binary_expression left: (_) @mutate operator: "||") (#holds? @mutate "<" "<=" ">" ">=" "==" "!=" "===" "!==")
  (#set! group to-false) (#set! site condition))
((binary_expression operator: "||" right: (_) @mutate) (#holds? @mutate "<" "<=" ">" ">=" "==" "!=" "===" "!==")
  (#set! group to-false) (#set! site condition))
((binary_expression operator: ["<" "<=" ">" ">=" "==" "!=" "===" "!=="]) @mutate
  (#not-parent? @mutate binary_expression parenthesized_expression for_statement) (#set! group condition) (#set! site condition))
; Outside a test, the value of these is more than its truth.
((binary_expression operator: ["&&" "||"]) @mutate
  (#not-parent? @mutate binary_expression parenthesized_expression for_statement ternary_expression expression_statement)
  (#set! group condition))
((ternary_expression consequence: (_) @mutate.first alternative: (_) @mutate.second) @mutate (#set! group ternary))

((number) @mutate (#not-match? @mutate "n$|^0[0-9]") (#set! group number))
([(true) (false)] @mutate (#set! group boolean))
([(string) (template_string)] @mutate (#set! group string))
((regex pattern: (_) @mutate.edit) @mutate (#set! group regex))
((new_expression constructor: (identifier) @_class arguments: (arguments . (string) @mutate))
  (#match? @_class "^RegExp$") (#set! group regex-text))
((array (expression)) @mutate (#set! group array))
((array (spread_element)) @mutate (#set! group array))
((array . "[" . "]") @mutate (#set! group empty-array))
([(new_expression constructor: (identifier) @_class arguments: (arguments (_)) @mutate.edit)
  (call_expression function: (identifier) @_class arguments: (arguments (_)) @mutate.edit)] @mutate
  (#match? @_class "^Array$") (#chain! @mutate member_expression subscript_expression call_expression) (#set! group arguments))
((object [(pair) (spread_element) (method_definition) (shorthand_property_identifier)]) @mutate (#set! group object))

((return_statement (_) @mutate) @mutate.empties (#not-kind? @mutate undefined comment) (#set! group return))
((arrow_function body: (_) @mutate @mutate.empties) (#not-kind? @mutate undefined statement_block) (#set! group return))

; Brackets would cut an optional chain short, so it is switched as a whole.
((call_expression function: (member_expression property: (property_identifier) @mutate.edit) arguments: (arguments)) @mutate
  (#not-match? @mutate "\\?\\.") (#set! group method))
((call_expression function: (member_expression property: (property_identifier) @mutate.edit) arguments: (arguments)) @mutate
  (#match? @mutate "\\?\\.") (#chain! @mutate member_expression subscript_expression call_expression non_null_expression)
  (#set! group method))
((call_expression function: (member_expression object: (_) @mutate.first property: (_) @_name) arguments: (arguments)) @mutate @mutate.edit
  (#match? @_name "^(charAt|filter|reverse|slice|sort|substr|substring|trim)$") (#not-kind? @mutate.first super)
  (#not-match? @mutate "\\?\\.") (#set! group receiver))
((call_expression function: (member_expression object: (_) @mutate.first property: (_) @_name) arguments: (arguments)) @mutate @mutate.edit
  (#match? @_name "^(charAt|filter|reverse|slice|sort|substr|substring|trim)$") (#not-kind? @mutate.first super)
  (#match? @mutate "\\?\\.") (#chain! @mutate member_expression subscript_expression call_expression non_null_expression)
  (#set! group receiver))
((member_expression (optional_chain) @mutate.edit) @mutate
  (#chain! @mutate member_expression subscript_expression call_expression non_null_expression) (#set! group optional-member))
((subscript_expression (optional_chain) @mutate.edit) @mutate
  (#chain! @mutate member_expression subscript_expression call_expression non_null_expression) (#set! group optional))
((call_expression function: (_) . _ @mutate.edit) @mutate (#match? @mutate.edit "^\\?\\.$")
  (#chain! @mutate member_expression subscript_expression call_expression non_null_expression) (#set! group optional))

([(statement_block) (switch_case) (switch_default)] @mutate (#not-parent? @mutate internal_module module)
  (#not-parent? @mutate method_definition) (#set! group block) (#set! site block))
((method_definition name: (_) @_name body: (_) @mutate) (#not-match? @_name "^constructor$") (#set! group block) (#set! site block))
((continue_statement "continue" @mutate.edit) @mutate (#set! group jump) (#set! site statement))
((break_statement "break" @mutate.edit !label) @mutate @_outer (#widen! @_outer statement_block if_statement else_clause)
  (#parent? @_outer for_statement for_in_statement while_statement do_statement) (#set! group jump) (#set! site statement))
((expression_statement . [(call_expression) (await_expression)]) @mutate @mutate.empties
  (#not-match? @mutate "^super\\s*\\(") (#set! group call) (#set! site statement))
([(expression_statement [(assignment_expression left: [(member_expression) (subscript_expression)])
                         (augmented_assignment_expression left: [(member_expression) (subscript_expression)])
                         (unary_expression operator: "delete")])
  (throw_statement)] @mutate @mutate.empties
  (#not-match? @mutate "^(module\\.)?exports\\b") (#set! group statement) (#set! site statement))

; Anything in a condition that could have a side effect even on plain data, or that cannot be looked into.
[(call_expression) (new_expression) (subscript_expression) (await_expression) (yield_expression) (assignment_expression)
 (augmented_assignment_expression) (update_expression) (template_substitution) (spread_element) (class) (optional_chain)
 (private_property_identifier) (super) (meta_property) (computed_property_name)
 (binary_expression operator: ["in" "instanceof"]) (unary_expression operator: "delete")] @effect
((member_expression object: (_) @_object) @effect (#match? @_object "^([A-Z]|(process|import)\\b)"))
(member_expression object: (_) @owner property: (_) @owner.name)
(binary_expression left: (_) @converted operator: ["<" "<=" ">" ">=" "==" "!=" "+" "-" "*" "/" "%" "**" "&" "|" "^" "<<" ">>" ">>>"]
  right: (_) @converted.other)
(unary_expression operator: ["+" "-" "~"] argument: (_) @converted)

; Removing one of these can change what a name means elsewhere, which no switch can imitate.
(variable_declaration (variable_declarator name: (_) @hoisted))
([(function_declaration name: (_) @hoisted) (class_declaration name: (_) @hoisted)
  (lexical_declaration (variable_declarator name: (_) @hoisted))] @_declaration (#parent? @_declaration switch_case switch_default))
(for_in_statement kind: "var" left: (_) @hoisted)
(unary_expression operator: "delete" argument: (_) @unswitchable (#match? @unswitchable "\\?\\."))

; Not values, whatever they look like.
[(import_statement) (export_statement source: (_) @_source)] @opaque
(export_clause) @opaque
(expression_statement . (string)) @opaque
[(pair key: [(string) (number)] @opaque) (pair_pattern key: [(string) (number)] @opaque)
 (method_definition name: [(string) (number)] @opaque) (class_body (_ . [(string) (number)] @opaque))]
(call_expression arguments: (template_string) @opaque)
((call_expression function: (_) @_function arguments: (_) @opaque)
  (#match? @_function "^(import|require|require\\.(resolve|context)|import\\.meta\\.\\w+|Symbol)$"))
((new_expression arguments: (arguments . (string) @opaque (member_expression) @_base)) (#match? @_base "^import\\.meta\\.url$"))

((expression_statement (call_expression function: (member_expression object: (_) @_logger property: (_) @_level))) @leave
  (#match? @_logger "(?i)(^|[._#])(log|logger)$") (#match? @_level "^(trace|debug|verbose|info|warn|error|fatal|log)$")
  (#set! rule logging))
((expression_statement (call_expression function: (_) @_function)) @leave
  (#match? @_function "^(debug|console\\.(debug|trace))$") (#set! rule logging))
((expression_statement (call_expression function: (_) @_function)) @leave
  (#match? @_function "^(assert(\\.\\w+)*|console\\.assert|invariant)$") (#set! rule assertion))

(comment) @comment
((_ (comment) @_pragma . (_) @excluded) (#match? @_pragma "^/[/*]+\\s*(istanbul|[cv]8|node:coverage)\\s+ignore\\s+next\\b"))
((_ (comment) @_pragma . (if_statement consequence: (_) @excluded)) (#match? @_pragma "^/[/*]+\\s*(istanbul|v8)\\s+ignore\\s+if\\b"))
((_ (comment) @_pragma . (if_statement alternative: (_) @excluded)) (#match? @_pragma "^/[/*]+\\s*(istanbul|v8)\\s+ignore\\s+else\\b"))
((program (comment) @_pragma) @excluded (#match? @_pragma "^/[/*]+\\s*(istanbul|v8)\\s+ignore\\s+file\\b"))
((if_statement condition: (_) @_never consequence: (_) @unbuilt.body) @unbuilt (#match? @_never "^(false|0|import\\.meta\\.vitest)$"))

; What the weaver needs.
[(function_declaration body: (_) @frame) (function_expression body: (_) @frame) (arrow_function body: (_) @frame)
 (method_definition body: (_) @frame) (generator_function body: (_) @frame) (generator_function_declaration body: (_) @frame)]
(_ "*" parameters: (formal_parameters) @generator body: (_) @generator.body)
((method_definition body: (statement_block (expression_statement (call_expression function: (super))) @super.call) @super))
[(await_expression) (yield_expression)] @suspension
(for_in_statement "await" right: (_) @stream body: (_) @stream.body)
[(return_statement) (break_statement label: (_))] @exit
(break_statement !label) @break
(switch_body) @breakable
[(for_statement condition: (_) @gauge body: (_) @gauge.body) (while_statement condition: (_) @gauge body: (_) @gauge.body)] @gauge.loop
[(for_statement body: (_) @loop) (for_in_statement body: (_) @loop) (while_statement body: (_) @loop) (do_statement body: (_) @loop)]
((_ (variable_declarator name: (identifier) @variable) @_declarator) @_declaration (#parent? @_declaration program export_statement)
  (#not-match? @_declarator "^\\w+\\s*=\\s*(require\\(|function\\b|async\\b)"))
((class_declaration name: (_) @variable) @_declaration (#parent? @_declaration program export_statement))
