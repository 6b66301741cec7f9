; What the grammars with JSX add to mutations.scm.

(jsx_attribute (string) @opaque)
[(jsx_element) (jsx_self_closing_element)] @effect
