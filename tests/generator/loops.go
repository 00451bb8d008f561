package generator

import "fmt"

// loop keeps its counter from 0 to below most, which is at most 100. The body may continue.
func (k *kernel) loop(counter variable, most int, body func() string) string {
	count, isConstant := k.count(most)
	step := pick(k, "1", "1", "1", "1", "2", "3")
	if k.oneIn(10) && !k.frame().isolated {
		step = k.parameter(string(counter.typ), "arg", step)
	}
	// They are formats for the counter, the count and the step. The last of unsigned ones ends by wrapping around.
	shapes := []string{
		"%[1]s = 0, %[1]s_end = %[2]s; %[1]s < %[1]s_end; %[1]s += %[3]s",
		"%[1]s = 0, %[1]s_end = %[2]s; %[1]s < %[1]s_end; %[1]s += %[3]s",
		"%[1]s = 1, %[1]s_end = %[2]s; %[1]s_end > %[1]s; %[1]s += %[3]s",
		"%[1]s = 0, %[1]s_end = %[2]s; %[1]s != %[1]s_end; ++%[1]s",
		"%[1]s = %[2]s; %[1]s-- > 0;",
	}
	if counter.typ.isSigned() {
		shapes = append(shapes, "%[1]s = 0, %[1]s_last = %[2]s - 1; %[1]s <= %[1]s_last; %[1]s += %[3]s", "%[1]s = %[2]s - 1; %[1]s >= 0; %[1]s -= %[3]s")
	} else {
		shapes = append(shapes, "%[1]s_end = %[2]s, %[1]s = %[1]s_end - 1; %[1]s < %[1]s_end; %[1]s -= %[3]s")
	}
	head, trips := fmt.Sprintf("for (%s %s) {\n", counter.typ, fmt.Sprintf(pick(k, shapes...), counter.name, count, step)), most
	if k.oneIn(4) {
		head = "\n#pragma unroll " + pick(k, "", "", "", "1", "2", "3", "4") + "\n" + head
		if isConstant {
			trips *= 4 // copies of a large body take long to compile
		}
	}
	frame := k.frame()
	frame.scopes = append(frame.scopes, []variable{counter})
	defer func() { frame.scopes = frame.scopes[:len(frame.scopes)-1] }()
	return head + k.repeated(trips, body) + "\n}\n"
}

// loops aims at loop_unrolling.cpp and back_edges.cpp, with bodies on both sides of their limits.
const loops = `
	@let(T, @integer()) @let(A, @integer()) @let(in, @input($T, 40))
	$A $sum = @leaf($A), $last = 0; @use($A, $sum)
	@loop(@integer(), $i, 37,
		const $T $x = @($in[$i] or $in[$i] or __ldg($in + $i) or @leaf($T)); @use($T, $x)
		@maybe(@maybe(if (@test()) @(continue or break);))
		@repeat(n, @(1 or 1 or 2 or 5 or 8), $sum ^= @value($A); $sum = (u64)$sum * 5 + $x;
		)
		@maybe(@maybe(if (@test())) @own($A, 40)[$i] = @value($A);)
		@maybe($last = $i;)
		@nest(1))
	MIX($sum); MIX($last);
	@let(p, @input(u32, 40))
	@(
		for (const u32 *$at = $p, *$end = $p + @count(21); $at @(!= or <) $end; ++$at) MIX(*$at);
		or int $left = @count(19);
		   do MIX($p[$left]); while (@(--$left > 0 or $left-- or ($left -= 2) >= 0));
		   MIX($left);
		or int $at = 0;
		   while ($at < 33 && $p[$at] % 8 != (u32)t % 8) ++$at;
		   MIX($at);
		or for (u32 $bit = 1, $end = @count(39); $bit < $end; $bit @(<<= 1 or *= 3)) MIX($p[$bit]);
		or for (int $low = 0, $high = @count(39); $low < $high; ++$low, --$high) MIX($p[$low] - $p[$high]);)`

// edgeLoops aim at trip_counters.cpp. They count up to the ends of their types, and unsigned ones past them.
const edgeLoops = `
	@let(T, @integer()) @let(U, @unsigned($T)) @let(in, @input(u32, 64))
	const int $n = @count(20), $more = @count(9);
	@repeat(step, 2, @(
		for ($T $i = @max($T) - $n; $i < @max($T); ++$i) { @use($T, $i) MIX($in[@max($T) - $i] + @value(u32)); }
		or for ($T $i = ($T)~@max($T) + $n; $i > ($T)~@max($T); --$i) { @use($T, $i) MIX(@value(i64)); @nest(20) }
		or for ($U $i = -$n; $i != ($U)$more; ++$i) { MIX($in[($U)($i + 20)]); MIX($i); }
		or for ($U $i = $more; $i != ($U)-$n; --$i) { @use($U, $i) MIX(@value(u64)); }
		or for ($U $i = @max($U) - 3 * $n; $i >= 40; $i += @(2..5)) { MIX($in[$i % 64]); MIX($i); }
		or for ($U $i = @leaf($U), $end = $i + 6 * $n; $i != $end; $i += @(2 or 3 or 6)) MIX($in[$i & 63] ^ $i);
		or for ($U $i = ($U)(@max($U) / 2) - $n, $end = $i + $n + $more; $i <= $end; ++$i) MIX((@(i32 or i64))$i);
		or { $U $i = 256 - $n; int $trips = 0; do { MIX($in[$i % 64]); ++$trips; } while ((u8)++$i > 200); MIX($trips); }
		or for (int $i = -$n; $i < $more; $i += @(1..4)) MIX(($in + 20)[$i] + $i / 2);)
	)`

// nests aims at the rules for outer loops: their unrolling, their remainders and their unswitching.
const nests = `
	@let(in, @input(@integer(), 200)) @let(out, @own(u32, 12))
	const bool $flag = @test();
	@loop(@(int or int or @integer()), $i, @(4 or 6 or 12),
		u32 $row = @leaf(u32);
		@(
			@loop(int, $j, 11, @maybe(if ($flag)) $row = $row * 3 + $in[$i * 11 + $j]; @nest(1))
			or for (int $j = @(0 or $i / 2); $j @(< or <=) (int)$i; ++$j) { @use(int, $j) $row += $in[$j] ^ @value(u32); }
			or @loop(@integer(), $j, 5, @loop(int, $k, 6, $row = $row * 7 + ($flag ? $in[$j * 6 + $k] : @value(u32));))
			or @loop(int, $j, 9, if ($flag) MIX($in[$j]); else $out[$j] += $row;)
			   @loop(int, $j, 9, $row ^= $out[$j] + $j;))
		@maybe(if ($flag) $row = @value(u32) - $row;)
		$out[$i] @(= or += or ^=) $row;)
	@maybe(for (int $i = 0; $i < @(3 or 8 or 14); ++$i) {
		@loop(int, $j, 7, @repeat(n, @(1..6), MIX($in[$i * 7 + $j + $n] ^ @value(u32));))
	})`

// bitCounts has loops that count bits and search for them.
const bitCounts = `
	@let(U, @(u8 or u16 or u32 or u32 or u64 or u64)) @let(C, @(u8 or int or int or u32 or i64))
	@repeat(n, 2, {
		$U $x = @input($U, 256)[t] @maybe(& @value($U)), $other = @value($U);
		$C $count = @(0 or 0 or 250 or @leaf(u8)), $before = 0;
		@let(clear, @($x &= $x - 1 or $x &= $x - 1 or $x = ($x - 1) & $x or $x ^= $x & -$x or $x &= $x - 1 & $other or $x >>= 1))
		@let(extra, @(; or ; or ; or $before = $count; or $other += $x; or MIX($count); or $before += 2; or if ($x & 4) ++$count;))
		@(
			while ($x) { $clear; $extra ++$count; }
			or do { ++$count; $extra $clear; } while ($x @(!= or >) 0);
			or for (; $x @(!= 0 or != 0 or > 1); $clear) { $count += @(1 or 1 or 1 or 2); $extra }
			or for (;;) { $clear; $extra if (!$x) break; ++$count; }
			or while ($x) { MIX(@input(u32, 65)[__ffsll($x) - 1]); MIX(@input(u32, 65)[__ffs((u32)$x)]); $clear; ++$count; })
		MIX($count); MIX($before); MIX($other); @maybe(MIX($x);)
	}
	)`

// laggingCounters keeps a counter's previous value.
const laggingCounters = `
	@let(T, @(int or int or u32 or u32 or int or @(i64 or u16))) @let(in, @input(u32, 160))
	const $T $step = @(@argument($T, @(1..9)) or @argument($T, @(1..9)) or 1 + t % 5 or @count(6) + 1), $end = @count(60) + @(0 or 30);
	$T $previous = @count(9), $older = 0, $i = @count(5);
	@(
		for (; $i < $end; $i += $step) {
			MIX($in[$i] - @($in[$previous] or $in[$previous * 2 % 160] or $previous * $i or ($previous ^ t))); @maybe(MIX($older); $older = $previous;)
			@(@maybe(if (@test())) $previous = $i; or $previous = $i;)
		}
		or do { MIX($in[$previous] ^ $i); $previous = $i; $i += @($step or $step or 1 + $in[$i] % 4); } while ($i < $end && $in[$i] % 16);
		or @loop(int, $trip, 14, MIX($in[$previous] + $i); $previous = $i; $i += $step; if (@test()) continue; MIX($previous);))
	MIX($previous); @maybe(MIX($i);) MIX($older);`
