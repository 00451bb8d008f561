package generator

// sharedMemory passes values between a block's threads. Barriers stand in loops, where no copy may part them.
const sharedMemory = `
	@let(T, @(u8 or u16 or u32 or u32 or u64)) @let(in, @input($T, 800))
	__shared__ $T $tile[2 * @block() + 1];
	const int $me = threadIdx.x;
	$tile[$me] = @value($T); $tile[@block() + $me] = $in[t];
	__syncthreads();
	@repeat(step, @(1..2), @(
		for (int $half = @(@block() or blockDim.x); $half > 0; $half /= 2) {
			if ($me < $half) $tile[$me] = $tile[$me] * 3 + $tile[$me + $half];
			__syncthreads();
		}
		or for (int $gap = 1; $gap < @(@block() or blockDim.x); $gap *= 2) {
			const $T $left = $me >= $gap ? $tile[$me - $gap] : 0;
			__syncthreads();
			$tile[$me] += $left;
			__syncthreads();
		}
		or for (int $round = 0; $round < @(3 or @argument(int, @(0..9))); @(++$round or $round += @argument(int, @(1..2)))) {
			@loop(int, $i, 7, MIX($tile[$me + $i]);)
			@nest(9)
			__syncthreads();
			@maybe(if (@test())) $tile[$me] = $in[$round * @block() + $me];
			__syncthreads();
		}
		or {
			const $T $mirrored = $tile[@block() - 1 - $me] @maybe(^ ($me > 0 ? $tile[$me - 1] : 0) ^ $tile[$me + 1]);
			if (@test()) { MIX($mirrored); @nest(1) }
			MIX(@(__syncthreads_and or __syncthreads_or)(@test()) != 0);
			$tile[$me] = $mirrored;
			MIX(__syncthreads_count($mirrored & 1));
		}
		or {
			__shared__ u32 $bins[8];
			if ($me < 8) $bins[$me] = 0;
			__syncthreads();
			@loop(int, $i, 5, atomicAdd($bins + $in[t + $i] % 8, @leaf(u32));)
			__syncthreads();
			MIX($bins[$me % 8]);
			__syncthreads();
		})
	)
	MIX($tile[$me]); MIX($tile[(@leaf(u32) + t) % (2 * @block())]);`

// restrictedCells aims at restricted_writes.cpp. What a thread stores through a __restrict__ pointer, others load after
// a barrier.
const restrictedCells = `
	@let(T, @(u8 or u32 or u32 or u64))
	@outside(@inlining() void $wait() { @(__syncthreads(); or __syncthreads_count(1); or __syncthreads_or(0);) })
	@outside(@inlining() $T $pass($T *__restrict__ $cells, int $me, $T $x) {
		$T $got = @(0 or $cells[$me + 1] * 3);
		@(__syncthreads or $wait)();
		$cells[$me] = $x;
		@(__syncthreads or $wait)();
		$got += $cells[$me + 1];
		@(__syncthreads or $wait)();
		$cells[$me] = $got ^ 1;
		return $got;
	})
	@outside(@inlining() $T $watch($T *__restrict__ $cells, int $me, int $rounds) {
		$T $seen = 0;
		for (int $round = 0; $round < $rounds; ++$round) {
			$seen = $seen * 5 + $cells[0];
			$wait();
			if ($me == $round) $cells[0] = $seen + $me + 1;
			$wait();
		}
		return $seen;
	})
	@outside(@inlining() $T $read(const $T *__restrict__ $table, int $at) { const $T $x = $table[$at]; $wait(); return $x ^ $table[$at + 1]; })
	__shared__ $T $tile[@block() + 1];
	$T *const $all = @($tile or @output($T, 130) + blockIdx.x * (@block() + 1));
	const int $mine = threadIdx.x;
	$all[$mine] = @value($T);
	if ($mine == 0) $all[@block()] = 0;
	__syncthreads();
	@repeat(step, @(2..3), @(
		MIX($pass($all, $mine, @input($T, 256)[t]));
		or MIX($pass($all, $mine, @value($T) ^ t));
		or MIX($watch($all, $mine, @(3 or @argument(int, @(0..9)))));
		or MIX($read(@input($T, 300), t));
		or for (int $round = 0; $round < @argument(int, @(0..5)); ++$round) {
			const $T $next = $all[$mine + 1];
			$wait();
			$all[$mine] += $next;
			$wait();
		})
	__syncthreads();
	)
	MIX($all[@block() - 1 - $mine]);`

// warps exchanges values after its threads have gone separate ways.
const warps = `
	@let(T, @(u32 or i32 or u64)) @let(width, @(32 or 32 or 16 or 4))
	$T $x = @value($T) ^ t; @use($T, $x)
	@repeat(step, @(2..4), @(
		for (int $gap = $width / 2; $gap > 0; $gap /= 2) $x = (u64)$x * 3 + __shfl_@(xor or down or up)_sync(~0u, $x, $gap, $width);
		or $x ^= __shfl_sync(~0u, @value($T), @leaf(u32) % 32, $width);
		or MIX(__ballot_sync(~0u, @test())); MIX(__@(any or all)_sync(~0u, @test()) != 0);
		or if (@test()) { $x ^= @value($T); @nest(1) }
		or @loop(int, $i, 9, $x ^= @input($T, 9)[$i] >> 1; if (@test()) break;)
		or for (int $round = 0; $round < @argument(int, @(0..9)); ++$round) {
			const $T $other = __shfl_xor_sync(~0u, $x, $round);
			if (@test()) $x = $other ^ $round;
		})
	MIX(__shfl_xor_sync(~0u, $x, 1));
	)`

// indices aims at index_variables.cpp.
const indices = `
	@outside(@inlining() u32 $weigh(@(const uint3 & or uint3) $at, @(const dim3 & or dim3) $size) { return ($at.z * $size.y + $at.y) * 64 + $at.x * $size.z; })
	@outside(@inlining() u32 $own() { return threadIdx.@(x or y or z) * 16 + blockIdx.@(x or y or z) * gridDim.@(x or y or z); })
	@repeat(n, 4, {
		@let(index, @(threadIdx or blockIdx)) @let(size, @(blockDim or gridDim))
		@(
			MIX($weigh($index, $size)); MIX($own());
			or uint3 $copy = $index; $copy.@(x or y) += @leaf(u8); MIX($weigh($copy, $size)); MIX($index.x);
			or const uint3 $either = @test() ? threadIdx : blockIdx; MIX($either.@(x or y or z));
			or const auto &$whole = @($index or $size); u32 $axes[3]; memcpy($axes, &$whole, sizeof $axes); MIX($axes[t % 3]);
			or MIX(smaller($index.@(x or y or z), larger($size.@(x or y or z), @leaf(u32) % 4)));
			or for (u32 $i = threadIdx.y; $i < @argument(u32, @(0..20)); $i += blockDim.y) MIX(@input(u32, 20)[$i]);)
	}
	)`

// launches aims at device_launches.cpp. The parent does not wait for its children, or read what they write.
const launches = `
	@let(A, @integer()) @let(B, @integer())
	@outside(struct @maybe(alignas(16)) $Given { u8 tag; $B cells[@(1..3)]; };
	@maybe(static) __global__ void $child($A $a, u64 *$to, u8 $small, $Given $given) { @use($A, $a) @use(u8, $small)
		*$to = (u64)@value($A) * 77 + $given.cells[0] + $given.tag + $a * 5ull + $small;
	})
	u64 *$own = @own(u64, 3);
	if (t % 16 == @(0..6))
	  @loop(int, $i, 3, LAUNCH_CHILD($child, @(0 or cudaStreamFireAndForget or cudaStreamTailLaunch))(@value($A), $own + $i, $i + t, $Given{@leaf(u8), {@value($B)}});)`
