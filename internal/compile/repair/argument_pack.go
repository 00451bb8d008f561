package repair

// GCC lets an inline function hand on its variable arguments. A variadic template does the same.
func argumentPack() repair {
	return repair{
		name:    "make a template of a function that hands on its variable arguments",
		lasts:   withText,
		answers: ids("err_undeclared_var_use", "err_undeclared_var_use_suggest"),
		propose: func(f fault) proposal { return firstOf(f.sites(), toParameterPack) },
	}
}

func toParameterPack(builtin cursor) proposal {
	use := map[string]string{"__builtin_va_arg_pack": "__pack...", "__builtin_va_arg_pack_len": "(int)sizeof...(__pack)"}[builtin.text()]
	body := builtin.functionBody()
	if use == "" || !body.ok() {
		return proposal{}
	}
	head := body.head()
	dots := head.find(body, ".")
	if dots.spell(dots.closing()) != "..." || head.is("template") {
		return proposal{}
	}
	changes := []change{head.insert("template <class... __Pack> "), dots.insert("__Pack"), dots.closing().insert(" __pack"), builtin.replace(use)}
	if external := head.find(body, "__gnu_inline__", "gnu_inline"); external.ok() {
		changes = append(changes, external.replace("__unused__"))
	}
	return propose(append(changes, builtin.next().removeUntil(builtin.next().skip())...)...)
}
