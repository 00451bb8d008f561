package generator

const integers = `
	@repeat(n, @(2..4), @let(T, @integer()) $T $v$n = @deep($T); @use($T, $v$n) MIX($v$n);
	)
	@let(N, @(i8 or u8 or i16 or u16))
	@outside(@inlining() $N $narrow($N $a, @let(B, @integer()) $B $b) { @use($N, $a) @use($B, $b) return @deep($N); })
	$N $x = $narrow(@value($N), @value($B));
	@repeat(n, 3, $x @(+= or -= or *= or ^= or |=) @leaf(i8); MIX(@($x or $x++ or --$x or $x >> 1 or ~$x or $x < @leaf(int)));
	)
	@own($N, 3)[t % 3] = $x; @nest(1)`

// wideIntegers has the division and the conversions that wide_operations.cpp sends to the device library.
const wideIntegers = `
	@let(in, @input(u64, 260))
	@repeat(n, 2, @let(T, @(i128 or u128)) const $T $v$n = (u128)$in[t + $n] << @(64 or 64 or 30) ^ $in[t + $n + 2]; @use($T, $v$n)
	)
	@let(T, @(i128 or u128))
	@outside(@inlining() $T $pass(u8 $small, $T $wide) { @use($T, $wide) @use(u8, $small) return @value($T); })
	$T $x = $pass(t, @deep($T)), $divisor = @(@value($T) or @leaf(u64) or @leaf(i32) or @argument($T, @constant($T)));
	MIX($x);
	if ($divisor != 0 && $divisor != ($T)-1) MIX(@($v)0 @(/ or %) $divisor);
	@loop(int, $i, 5, $x ^= @value($T); MIX($x @(< or >=) @leaf($T));)
	@let(F, @float())
	MIX(($F)($x >> 2));
	const $F $f = @input($F, 256)[t];
	if ($f > @(-1 or 0) && $f < 1e37) MIX(($T)$f);
	MIX($x);`

// guardedShifts tests a count that is wider than the 32 bits of it which the GPU's shifts see.
const guardedShifts = `
	@repeat(n, 3, {
		@let(T, @(u32 or u64 or u64 or i32 or i64 or u16)) @let(C, @(u64 or u64 or u32 or u8 or u16)) @let(w, @bits($T))
		const $T $x = @value($T) | 1;
		const $C $count = @(@input($C, 256)[t] or t % 70 + ((u64)(t % 3) << @(32 or 32 or 16 or 8 or 63)) or @argument($C, (1ull << 32) + @(0..70)));
		@let(shift, @($x >> $count or (@unsigned($T))$x << $count))
		MIX(@(
			$count < $w ? $shift : 0
			or $count > $w - 1 ? 0 : $shift
			or $count >= $w ? $x >> ($w - 1) : $x >> $count
			or $x >> ($count < $w - 1 ? $count : $w - 1)
			or $count < $w - @(1..9) ? $shift : @(0 or 1)
			or (u32)$count < $w ? $x >> (u32)$count : 0
			or $count == 0 || $count > $w ? 0 : $x >> ($w - $count)));
	}
	)`

// bools holds only 0 and 1, in every place where bool_bytes.cpp may take something for a bool's load.
const bools = `
	@outside(struct $Flags { bool a; u8 bits : @(1..7); bool b : 1; bool c[3]; bool d : @(1 or 8); };)
	@outside(@inlining() bool $pass(bool $x, const $Flags &$f) { return $x @(!= or == or & or | or < or &&) $f.@(a or b or d or c[1]); })
	$Flags &$far = @scratch($Flags, 8), $near = {@test(), (u8)(t & 1), @test(), {@test(), true}, @test()};
	$far = $near;
	const bool $given = @argument(bool, @(true or false));
	@repeat(n, 5, {
		@let(b, @($far or $near).@(a or b or d or c[t % 3]))
		@(
			MIX(@((@integer())$b or -(i64)$b or ~(int)$b or $b + $given or $b << 7 or !$b or $pass($b, $far)));
			or $b @(= or ^= or |= or &=) @(@test() or $given or $pass(@test(), $near));
			or $b = @value(@integer());
			or MIX((bool)(@input(u8, 256)[t] & @(1 or 1 or 2)));
			or @loop(int, $i, 3, $near.c[$i] ^= $b; MIX($far.c[$i]);))
	}
	)
	MIX($far.a + 2 * $far.b + 4 * $far.d + 8 * $near.a + 16 * $near.b + 32 * $near.d + 64 * $near.c[t % 3]);`
