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

// wideIntegers has the division and the conversions that internal/lower sends to the device library.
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

// wideShifts shifts by the width or more, which on a GPU leaves zero or the sign, whether or not the count is known.
const wideShifts = `
	@repeat(n, 4, {
		@let(T, @(u32 or u32 or u64 or i32 or i64)) @let(w, @bits($T)) @let(shift, @(shiftLeft or shiftRight))
		@(
			MIX($shift(@(@leaf($T) or @constant($T)), @($w or $w or $w + 1 or $w - 1 or @(64..300))));
			or MIX($shift(@leaf($T), @(t % 80 or @argument(int, $w + @(-1..9)) or @input(u8, 256)[t] or $w + t % 2)));
			or MIX((@unsigned($T))shiftLeft(($T)1, @($w or $w - t % 3 or @count($w))) - 1);
			or const $T $x = @leaf($T); const int $by = @(0 or t % 4 or @count(8)); MIX(shiftLeft($x, $by) | shiftRight($x, $w - $by));
			or for (int $by = @(0 or 16); $by <= 80; $by += 16) MIX($shift(@leaf($T), $by));)
	}
	)`
