; What TypeScript adds to javascript/mutations.scm: types and declarations are not mutated.

[(type_annotation) (type_alias_declaration) (interface_declaration) (type_arguments) (type_parameters) (literal_type)
 (template_literal_type) (object_type) (ambient_declaration) (enum_declaration) (function_signature) (method_signature)
 (abstract_method_signature) (import_alias) (module name: (string))] @opaque
