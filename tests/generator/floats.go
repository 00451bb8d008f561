package generator

// floatArithmetic is exact. Its sums of products, which aim at kept_products.cpp, need no rounding, fused or not.
const floatArithmetic = `
	@let(F, @float())
	@repeat(n, 3, @let(G, @($F or $F or @float())) const $G $v$n = @input($G, 256)[t]; @use($G, $v$n)
	)
	@repeat(n, 2, MIX(@deep($F) @maybe(@(* or /) @value($F)));
	)
	MIX(@(fmod or remainder or fdim)@suffix($F)(@leaf($F), @leaf($F)));
	MIX(copysign@suffix($F)(@value($F), ($F)@leaf(i8)));
	const $F $a = @leaf(i8) * ($F)0.25, $b = @leaf(i8), $c = @leaf(i16), $product = $a * $b;
	MIX(@($product + $c or $c - $product or -$product + $a * $a or $product - $b * 3) + 0);
	@maybe(MIX($product);) @maybe(MIX($product > $c ? $product * 2 : -$product);)
	$F $sum = 0;
	@loop(int, $i, 20, const $F $term = $a * @input(i8, 20)[$i]; $sum @(+= or -=) $term; @maybe(MIX($term);) @nest(1))
	MIX($sum);`

// conversions stay within the range of their results.
const conversions = `
	@repeat(n, 3, {
		@let(F, @float()) @let(T, @integer())
		const $F $x = @(@input($F, 256)[t] or @input($F, 256)[t] or @constant($F)); @use($F, $x)
		const $F $y = @($x or @value($F));
		if ($y > (f64)($T)~@max($T) - 1 && $y < (f64)@max($T)) MIX(($T)$y);
		MIX(($F)@(@value($T) or @input($T, 256)[t]));
		MIX(@((f32)$y or (f64)$y or (bool)$y or ($F)@test() or (f32)@input(f64, 256)[t]));
		if (fabs($x) < 1e9) MIX(@(llrint or llround or lrint or lround)@suffix($F)($x));
	}
	)`

// wideFloatArithmetic aims at wide_operations.cpp and wide_types.cpp. Its results are the host's.
const wideFloatArithmetic = `
	@let(W, @(f80 or f128)) @let(in, @input(f64, 260))
	@repeat(n, 2, @let(V, @($W or $W or f80 or f128)) const $V $v$n = ($V)$in[t + $n] / @(3 or 7 or 1); @use($V, $v$n)
	)
	@outside(struct $Pair { u8 tag; $W value; };
	@inlining() $Pair $scale($Pair $p, $W $by) { return {(u8)($p.tag + 1), $p.value @(* or + or -) $by}; })
	$W $x = @value($W); @use($W, $x)
	MIX($x);
	@(
		MIX($scale({1, $x}, @argument($W, @constant($W))).value);
		or @loop(int, $i, 6, $x = $x * @constant($W) + $in[$i]; @nest(1)) MIX($x);
		or @outside(@(__device__ or __constant__ or __device__ const) $W $table[3] = {@constant($W), @constant($W)};) MIX($table[t % 3] - $x);
		or $W &$far = @scratch($W, 16); $far = $x; $far += @leaf($W); MIX(*(volatile $W *)&$far);
		or @near(f64) = @(atan or cbrt or exp or log or sin or tanh)@suffix($W)($x);
		or MIX(clampTo<@(i32 or u32 or i64 or u64)>(@(@constant($W) or $in[t]) * ($W)@(1 or 0x1p31 or 1e30)));
		or MIX(@(fmod or copysign or nextafter)@suffix($W)($x, ($W)@leaf(i16)));)
	@let(T, @(@integer() or i128))
	MIX((@float())$x); MIX(($W)@value($T)); MIX($x @(< or <= or == or != or >) @leaf($W));
	if ($x > -1 && $x < 127) MIX(($T)$x);
	if ($x > -0x1p62 && $x < 0x1p62) MIX((i64)$x);`
