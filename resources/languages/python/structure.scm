; The structure of a Python file. docs/languages.md explains each capture.

(function_definition "async"? @function.async name: (_) @function.name body: (_) @function.body) @function
(class_definition name: (_) @class.name) @class
(decorated_definition definition: (_) @decorated.definition) @decorated
(lambda) @lambda
(yield "yield") @yield
(assignment left: (identifier) @binding.name) @binding
(call function: [(identifier) @call.name (attribute attribute: (_) @call.name)]) @call

[
  (future_import_statement) (import_statement) (import_from_statement) (print_statement) (assert_statement)
  (expression_statement) (return_statement) (delete_statement) (raise_statement) (pass_statement)
  (break_statement) (continue_statement) (global_statement) (nonlocal_statement) (exec_statement)
  (type_alias_statement) (if_statement) (for_statement) (while_statement) (try_statement) (with_statement)
  (match_statement) (case_clause) (decorated_definition)
] @statement
([(function_definition) (class_definition)] @statement (#not-parent? @statement decorated_definition))

(future_import_statement) @prologue
((expression_statement . (_) @_text .) @prologue @uncounted (#kind? @_text string concatenated_string))
[(global_statement) (nonlocal_statement) (case_clause)] @uncounted

; Lines that coverage.py counts, but before which no statement can stand.
(elif_clause condition: (_) @clause.expression) @clause
(except_clause (block) @clause.statement) @clause
(case_clause consequence: (_) @clause.statement) @clause
(decorated_definition [(decorator) (function_definition) (class_definition)] @clause) @clause.statement

[
  (if_statement (block) @block.body) (elif_clause (block) @block.body) (else_clause (block) @block.body)
  (for_statement (block) @block.body) (while_statement (block) @block.body) (with_statement (block) @block.body)
  (try_statement (block) @block.body) (except_clause (block) @block.body) (finally_clause (block) @block.body)
  (match_statement (block) @block.body) (case_clause (block) @block.body)
  (function_definition (block) @block.body) (class_definition (block) @block.body)
] @block

((if_statement condition: (_) @_never consequence: (_) @unbuilt.body) @unbuilt
  (#match? @_never "^((\\w+\\.)?TYPE_CHECKING|False|0)$"))

(for_statement body: (_) @loop)
(while_statement body: (_) @while)
(for_in_clause) @comprehension

; What a mutant's id is made from, and what is left out of it.
[(return_statement) (raise_statement) (delete_statement) (pair) (keyword_argument) (default_parameter)
 (typed_default_parameter) (if_clause) (with_item) (decorator)] @context
((expression_statement) @context (#not-parent? @context module))
[(if_statement condition: (_) @context) (elif_clause condition: (_) @context) (while_statement condition: (_) @context)
 (for_statement right: (_) @context)]
[(string_start) (string_end)] @delimiter
(string_content) @text
; This trailing comma makes a tuple.
((subscript "," @text) @_all (#not-match? @_all ",\\s*[^\\s\\]]"))
[(integer) (float)] @number

; What is shown beside a mutant.
[
  (assignment left: [(identifier) @assignment.name (attribute attribute: (_) @assignment.name)
                     (subscript value: [(identifier) @assignment.name (attribute attribute: (_) @assignment.name)])])
  (augmented_assignment left: [(identifier) @assignment.name (attribute attribute: (_) @assignment.name)])
  (named_expression name: (_) @assignment.name)
  (default_parameter name: (identifier) @assignment.name)
  (typed_default_parameter name: (_) @assignment.name)
] @assignment
(assert_statement) @assertion
((call function: (_) @_function) @assertion (#match? @_function "(?i)(^|[._])(assert\\w*|raises|warns|deprecated_call|fail)$"))
