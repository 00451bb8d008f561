package generator

// These families do what C++ leaves open and the GPU defines. The harness's twins.h spells the results out for the host.

// wideShifts shifts by the width or more, which leaves zero or the sign, whether or not the count is known.
const wideShifts = `
	@repeat(n, 4, {
		@let(T, @(u32 or u32 or u64 or i32 or i64)) @let(U, @unsigned($T)) @let(w, @bits($T))
		@let(left, @(shiftLeft or SHIFT_LEFT)) @let(right, @(shiftRight or SHIFT_RIGHT)) @let(shift, @($left or $right))
		const $T $x = @leaf($T);
		@(
			MIX($shift(@($x or @constant($T)), @($w or $w or $w + 1 or $w - 1 or @(64..300))));
			or MIX($shift($x, @(t % 80 or @argument(int, $w + @(-1..9)) or @input(u8, 256)[t] or $w + t % 2)) @maybe(@(< or > or ==) @leaf($T)));
			or MIX(($U)$left(($T)1, @($w or $w - t % 3 or @count($w))) - 1);
			or const int $by = @(0 or t % 4 or @count($w)); MIX($left(($U)$x, $by) @(| or | or ^ or +) $right(@(($U)$x or $x), $w - $by));
			or for (int $by = @(0 or 16); $by <= 80; $by += 16) MIX($shift($x, $by));
			or @loop(int, $i, 12, MIX($shift($x, @($w - 6 + $i or $w - $i or 8 * $i or $i)));)
			or int $by = @(0 or 1 or $w - 5 or @count(9));
			   while ($by < @(70 or 200) && @($left(($U)@(1 or 3 or $x), $by) @(!= 0 or > 0 or < @constant($U)) or $right(($U)@($x or @constant($U)), $by) != 0))
			     $by += @(1 or 1 or 4 or 8);
			   MIX($by);
			or int $by = @(0 or $w - 4);
			   for (; $shift(($U)@(1 or @max($U)), $by) != 0; $by += @(1 or 8)) @(MIX($by); or h += 3;)
			   MIX($by);)
	}
	)`

// zeroDivisors divides first, and asks afterwards whether the divisor was zero.
const zeroDivisors = `
	@repeat(n, 3, {
		@let(T, @(i32 or u32 or i64 or u64)) @let(divide, @(quotient or residue))
		const $T $x = @value($T) @maybe(& 0xffff) | 1;
		@(
			const $T $by = @(t % 3 or t % 5 - 2 or @argument($T, @(0 or 0 or 7)) or @input(@(i8 or u8 or u16), 256)[t] or @test() or (@test() ? 0 : 8)
				or shiftLeft(($T)@(1 or 4), @(t % 8 or t % 80)) or 0);
			const $T $result = $divide($x, $by);
			@(MIX($by ? $result : 5); or if ($by == 0) @own(u32, 1)[0] = h; else MIX($result); or MIX($by != 0); if ($by > 0) MIX($result);)
			or @loop(@(int or $T), $i, 9, const $T $by = $i @maybe(@(+ 1 or - 2)), $result = $divide($x, $by); MIX($by ? $result : 1);)
			or $T $a = @leaf(u16), $b = @leaf(u8);
			   for ($T $rest = residue($a, $b); $b != 0; $rest = residue($a, $b)) { $a = $b; $b = $rest; }
			   MIX($a);)
	}
	)`

// clamps converts what is out of range. A narrow result is the low bits of one of 32. What a NaN becomes depends on
// the types, but not on whether the compiler can see it.
const clamps = `
	@repeat(n, 4, {
		@let(F, @float()) @let(T, @(i32 or u32 or i64 or u64))
		const $F $x = @(@input($F, 256)[t] or @constant($F) or @constant($F) or @argument($F, @constant($F)) or (@test() ? @constant($F) : @constant($F)));
		const $F $y = $x * ($F)@(1 or -1 or 0x1p30 or 0x1p31 or 0x1p62 or 1e30);
		@(
			MIX(clampTo<$T>($y));
			or MIX(CLAMP_TO($T, @constant($F) * ($F)@(1 or -1 or 0x1p31 or 1e30)));
			or MIX(clampTo<$T>($y) @(< or > or ==) @(@leaf($T) or @max($T) or 0));
			or $T $best = clampTo<$T>($y); @loop(int, $i, 5, $best = @(larger or smaller)($best, @input($T, 5)[$i]);) MIX($best);
			or MIX(($F)clampTo<$T>($y));
			or MIX(clampTo<$T>(($F)@(@leaf($T) or @max($T))));
			or MIX(narrowTo<@(i8 or u8 or i16 or u16)>($y) ^ @leaf(u32) << 16);
			or MIX(clampTo<$T>(($F)NAN) == clampTo<$T>(@argument($F, NAN)));)
	}
	)`

// boolBytes reads any byte as a bool, which is true unless it is 0.
const boolBytes = `
	@let(bytes, @input(u8, 300))
	@outside(@inlining() u32 $choose(bool $which, u32 $a, u32 $b) { return $which ? $a : $b; })
	@repeat(n, 3, {
		@let(b, AS_BOOL($bytes + t + $n))
		@(
			MIX($b ? @value(u32) : @value(u32));
			or @loop(int, $i, 9, if (@maybe(!)AS_BOOL($bytes + t + $i)) MIX($i);)
			or if ($b @(&& or ||) @(AS_BOOL($bytes + t + 9) or @test())) @own(u32, 1)[0] = h;
			or const bool $copy = $b; @maybe(@own(u32, 1)[0] = h;) MIX($copy ? 3 : 8);
			or MIX($choose($b, @leaf(u32), 1));
			or int $at = 0; while ($at < 20 && AS_BOOL($bytes + t + $at)) ++$at; MIX($at);)
	}
	)`

// hiddenEffects aims at asm_effects.cpp, with inline PTX that is not marked as reading memory or the carry.
const hiddenEffects = `
	@let(own, @own(u32, 4))
	const u32 $a = @leaf(u32), $b = @leaf(u32);
	@repeat(n, 3, @(
		MIX(sumInPTX((u64)$a << 32 | @leaf(u32), (u64)$b << 32 | @input(u32, 256)[t]));
		or @loop(int, $i, 6, MIX(sumInPTX(@input(u64, 6)[$i], (u64)$b << 32 | $a));)
		or MIX(loadInPTX($own)); storeInPTX($own, @value(u32)); MIX(loadInPTX($own));
		or @loop(int, $i, 6, storeInPTX($own + @(1 or $i % 4), h); MIX(loadInPTX($own + 1));))
	)`
