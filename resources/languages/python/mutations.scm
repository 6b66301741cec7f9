; Where Python is mutated. Each group's edits are in operators.json; docs/languages.md explains the captures.

((comparison_operator operators: _ @mutate.edit) @mutate (#set! group comparison) (#set! site operands))
((binary_operator left: (_) @_left operator: _ @mutate.edit right: (_) @_right) @mutate
  (#not-kind? @_left string concatenated_string) (#not-kind? @_right string concatenated_string)
  (#set! group arithmetic) (#set! site operands))

; These edits change precedence, so the switch takes in the whole chain of operators.
((binary_operator operator: ["&" "|" "^" "**"] @mutate.edit) @mutate
  (#widen! @mutate binary_operator unary_operator await) (#set! group regrouping))
((boolean_operator operator: _ @mutate.edit) @mutate (#widen! @mutate boolean_operator) (#set! group logical))

((not_operator "not" @mutate.edit) @mutate (#set! group negation))
((unary_operator operator: ["-" "~"] @mutate.edit argument: (_) @_operand) @mutate
  (#not-match? @_operand "^0$") (#set! group negation))

([(if_statement condition: (_) @mutate) (elif_clause condition: (_) @mutate) (if_clause (expression) @mutate)]
  (#set! group condition) (#set! site condition))
((conditional_expression "if" . (expression) @mutate) (#set! group condition) (#set! site condition))
((while_statement condition: (_) @mutate) (#set! group loop-condition) (#set! site condition))
((conditional_expression . (_) @mutate.first (_) @mutate.second .) @mutate
  (#not-kind? @mutate.first named_expression) (#not-kind? @mutate.second conditional_expression lambda)
  (#set! group ternary))

([(integer) (float)] @mutate (#not-match? @mutate "[jJ]$") (#set! group number))
([(true) (false)] @mutate (#set! group boolean))
([(string) (concatenated_string)] @mutate (#not-parent? @mutate concatenated_string) (#set! group string))
((call function: (_) @_function arguments: (argument_list . (string) @mutate))
  (#match? @_function "^(re|regex)\\.\\w+$") (#set! group regex))
((list (expression)) @mutate (#set! group list))
((tuple (expression)) @mutate (#set! group tuple))
((dictionary (pair)) @mutate (#set! group dictionary))
((set) @mutate (#set! group set))

((return_statement (_) @mutate) @mutate.empties (#not-kind? @mutate none comment line_continuation) (#set! group return))
((lambda body: (_) @mutate) (#not-kind? @mutate none) (#set! group return))

((call function: (identifier) @mutate) (#set! group builtin))
((call function: (attribute attribute: (_) @mutate.edit) @mutate) (#set! group method))

((expression_statement . (augmented_assignment operator: _ @mutate.edit) .) @mutate
  (#set! group assignment) (#set! site statement))
([(break_statement) (continue_statement)] @mutate (#set! group jump) (#set! site statement))
((expression_statement . [(call) (await)] .) @mutate @mutate.empties (#set! group call) (#set! site statement))
; Removing the assignment of a plain name would only give a NameError, and could change the name's scope.
([
  (expression_statement (assignment left: [(attribute) (subscript)] right: (_)))
  (expression_statement (augmented_assignment left: [(attribute) (subscript)]))
  (delete_statement [(attribute) (subscript)])
  (raise_statement)
] @mutate @mutate.empties (#set! group statement) (#set! site statement))

; Anything in a condition that could have a side effect even on built-in values.
[(subscript) (await) (yield) (named_expression) (lambda) (interpolation) (keyword_argument) (list_splat)
 (dictionary_splat) (for_in_clause) (conditional_expression)] @effect
((call function: (_) @_function) @effect (#not-match? @_function "^(len|isinstance)$"))
((attribute object: (_) @_object) @effect (#not-match? @_object "^\\w+(\\.\\w+)*$"))

; Switched only as a whole: older Pythons restrict what an f-string may hold, and the grammar groups the others wrongly.
((string (interpolation)) @atomic (#widen! @atomic concatenated_string))
(conditional_expression . (named_expression)) @atomic
(await (binary_operator)) @atomic

; No expression may stand here, so these are patched in.
(case_pattern) @unswitchable
(list_splat "*" @unswitchable)

; Not values, whatever they look like.
(as_pattern_target) @opaque
(conditional_expression (as_pattern)) @opaque
(delete_statement [(tuple) (list)] @opaque)

((expression_statement . (_) @_text .) @leave (#kind? @_text string concatenated_string) (#set! rule docstring))
([(type) (type_parameter) (type_alias_statement)] @leave (#set! rule annotation))
((subscript value: (_) @_generic) @leave
  (#match? @_generic "^(\\w+\\.)?(Literal|Optional|Union|Annotated|Callable|Generic|Protocol|Type|List|Dict|Set|Tuple)$")
  (#set! rule annotation))
((call function: (_) @_function) @leave (#match? @_function "^(\\w+\\.)?(TypeVar|TypeVarTuple|ParamSpec|NewType)$")
  (#set! rule annotation))
((call function: (_) @_function arguments: (argument_list . (_) @leave)) (#match? @_function "^((t|typing)\\.)?cast$")
  (#set! rule annotation))
((assert_statement) @leave (#set! rule assertion))
((expression_statement (call function: (attribute object: (_) @_logger attribute: (_) @_level))) @leave
  (#match? @_logger "(?i)(^|[._])(log|logger|logging|getLogger\\(.*\\))$")
  (#match? @_level "^(trace|debug|info|warn|warning|error|exception|critical|fatal|log)$")
  (#set! rule logging))
((expression_statement [(assignment left: (_) @_name) (augmented_assignment left: (_) @_name)]) @leave
  (#match? @_name "^__(all|version|author|author_email|maintainer|maintainer_email|email|license|copyright)__$")
  (#set! rule metadata))

(comment) @comment
; mutmut's comments.
((comment) @comment (#match? @comment "# *pragma:.*no mutate(?![: ]*(block|start|end)\\b)") (#set! reach line))
((comment) @comment (#match? @comment "# *pragma:.*no mutate[: ]*block\\b") (#set! reach block))
((comment) @comment (#match? @comment "# *pragma:.*no mutate[: ]*start\\b") (#set! reach start))
((comment) @comment (#match? @comment "# *pragma:.*no mutate[: ]*end\\b") (#set! reach end))
