package generator

// tiles aims at common_addresses.cpp. An index may wrap, or overflow in an access that is not made.
const tiles = `
	@let(T, @integer()) @let(I, @(int or int or int or u32 or i64 or i16 or u8))
	@let(a, @input($T, 2000)) @let(width, @(16 or 17 or 32 or @argument(int, @(8..30))))
	const $I $x = t % 8 @maybe(- @argument(int, @(0..2))), $y = t / 8 % 16, $size = @argument($I, @(3..15));
	@(
		@repeat(n, @(2..9), {
			const $I $column = @(2 * $x or $x or $x * 2 | 1) + @(0..3), $row = $y + @(0..3);
			@maybe(if ($row < $size)) if ($column >= 0 && $column < $size) MIX($a[@($row * $width + $column or ($I)($row * 16 + $column) & 1023)]);
		}
		)
		or for (int $i = 0; $i < @(2..4); ++$i)
			for (int $j = 0; $j < @(2..4); ++$j) MIX($y + $i >= $size || $x + $j >= $size || $x < 0 ? 0 : $a[($y + $i) * $width + $x + $j]);
		or const int $high = @argument(int, 2147483640) + t % 8, $low = @argument(int, -2147483647) + t % 4;
		   @repeat(n, 3, if (t % 8 < 7 - $n) MIX($a[($high + $n) + $low + 20]); if (t % 4 > $n) MIX($a[$high + ($low - $n - 1) + 20]);)
		or const u32 $wraps = @argument(u32, 4294967293u) + t % 8;
		   @repeat(n, 4, if ($wraps + $n < 100) MIX($a[$wraps + $n]); MIX(($a + 300)[(i8)($wraps * 40 + $n)]);)
		or @let(own, @own(u32, 16))
		   @repeat(n, 4, @maybe(if (@test())) @($own[(t & 3) * 2 + $n] = h or atomicAdd($own + (t & 3) * 2 + $n + 4, (u32)h));)
	)`

// parallelPointers aims at parallel_pointers.h, with pointers that move alike, or nearly so, through a crowded loop.
const parallelPointers = `
	@let(in, @input(u32, 4000)) @let(count, @(60..70)) @let(first, @input(u64, 400))
	const int $stride = @argument(int, @(1..9)), $other = @argument(int, @(1..9));
	const u32 *$at = $in + t % 64, *$back = $in + 3000 - t % 8;
	@repeat(n, $count, u64 $sum$n = $first[t % 256 + $n], $more$n = $sum$n ^ h;
	)
	ROLLED for (int $i = 0, $end = @count(6); $i < $end; ++$i) {
		@repeat(n, $count, $sum$n = $sum$n * 3 + $more$n; $more$n ^= @(
			$at[$stride * @(0..7)] or $in[$i * $stride * 8 + $other * @(0..3) + t] or $back[-$other * @(0..3)] or $in[$i * $other + @(0..9)] or $i or $i);
		)
		$at += $stride * 8, $back -= @($stride * 8 or $other or 1);
		@maybe(if ($sum0 % 5 == 0) break;)
	}
	@repeat(n, $count, MIX($sum$n ^ $more$n);) MIX(*$at);`

// joinedConditions aims at joined_conditions.cpp.
const joinedConditions = `
	@let(T, @integer())
	@repeat(n, 3, {
		const $T $x = @value($T), $y = @leaf($T);
		const bool $a = @test(), $b = @test();
		MIX(@($a && $b or $a || $b or $a & !$b or ($a || $b) && @test()) ? $x : $y);
	}
	)`

// loopDivisions aims at loop_divisions.cpp.
const loopDivisions = `
	@let(I, @(int or u32 or int or u16)) @let(by, @(3 or 5 or 7 or 12))
	u64 $sum = 0;
	for ($I $i = @(0 or t % 4), $end = @count(40); $i < $end; @(++$i or $i += 2))
		$sum += @($i % $by or $i / $by or ($i + 1) % $by + $i or @input(u32, 64)[$i % $by + $i / $by]);
	MIX($sum);`

// sharedWords aims at short_addresses.cpp.
const sharedWords = `
	@let(I, @(int or u32 or i64 or u64 or i16))
	__shared__ u32 $tile[4][@block() + 8];
	const $I $me = threadIdx.x;
	for (int $row = 0; $row < 4; ++$row) {
		$tile[$row][$me] = h * ($row + 1) + t;
		if ($me < 8) $tile[$row][@block() + $me] = $row;
	}
	__syncthreads();
	const u32* $middle = &$tile[2][$me];
	@repeat(n, 4, MIX(loadSharedInPTX(@(
		&$tile[@count(3)][$me ^ @(0..7)] or $middle + @(-8..7) or $middle + (@test() ? 4 : -4) or $middle - @argument($I, @(0..8))
		or (@test() ? $middle : $tile[0]) + ($me & 7) or &$tile[$me % 4][($me * 5 + $n) % @block()]
	)));
	)
	@loop($I, $i, 8, MIX(loadSharedInPTX($middle + $i));)
	__syncthreads();`

// sharedRows aims at shared_alignment.cpp, with rows that are aligned for wide accesses, and rows that are not quite.
const sharedRows = `
	@let(T, @(u8 or u16 or u32 or u32 or u64)) @let(width, @(4 or 8 or 8 or 6 or 5 or 12))
	struct alignas(@(16 or 16 or 8)) $Store { $T skipped[@(4 or 16 or 16 or 1 or 2)], cells[@block() * $width + 16]; };
	__shared__ $Store $store;
	const int $me = threadIdx.x, $skew = @(0 or 0 or 0 or 1 or 2 or @argument(int, @(0..4)) or 4 * @argument(int, @(0..3)));
	$T* $cells = $store.cells + $skew;
	for (int $i = 0; $i < $width; ++$i) $cells[@($me * $width + $i or $i * @block() + $me)] = h * ($i + 3) + t;
	__syncthreads();
	for (int $i = 0; $i < $width; ++$i) MIX($cells[@($me or (@block() - 1 - $me)) * $width + $i]);
	__syncthreads();`
