package generator

// exits aims at early_exits.cpp. A variable whose address is taken has a lifetime to end, and a Guard also a destructor.
const exits = `
	@function(@inlining() u64 $search($context, u32 $key, u64 &$log) { @use(u32, $key) @let(in, @input(u32, 64))
		@loop(int, $i, 9,
			@(Guard $outer{$log, $in[$i]}; or u32 $outer[2] = {$key, $in[$i]}; MIX($outer[t & 1]); or const u32 $outer = $in[$i]; MIX($outer);)
			@maybe(if (@test()) @(continue or continue or break or return h + 1);)
			@loop(@(int or @integer()), $j, 6,
				const u32 $x = $in[$i * 6 + $j] + t; @use(u32, $x)
				@maybe(@maybe(Guard $inner{$log, $x};))
				@repeat(n, @(1..3), {
					int $local = $x % 13;
					@maybe(@maybe(Guard $third{$log, $n};))
					if ($local == @(0..12) @maybe(|| $local < 2)) {
						@maybe(u32 $deep = @value(u32); MIX($deep);)
						@(break or break or continue or continue or goto $next or goto $done or return h ^ $x);
					}
					MIX($local);
				}
				)
				@maybe(switch (u32 $kind = $x % 5) {
					case 0: { u32 $y = @value(u32); if ($y & 1) continue; MIX($y); break; }
					case 1: { Guard $fourth{$log, $kind}; if (@test()) break; MIX($log); }
					case 2: MIX($kind); break;
					case 3: if (@test()) @(goto $next or return h or continue);
				})
				MIX($x);)
			MIX($i); @nest(1)
			$next:;)
		MIX(7);
		$done: return h;
	})
	u64 $log = 1;
	h = $search($context, @value(u32), $log);
	MIX($log);
	@maybe(int $tries = @count(5);
	$again: {
		@(Guard $retry{$log, (u32)$tries}; or int $copy = $tries; MIX($copy);)
		if ($tries-- > 0) goto $again;
	}
	MIX($log);)`

// switches aims at flat_switches.cpp. Some arms are safe only under their own conditions.
const switches = `
	@let(T, @(int or u32 or @integer())) @let(U, @(u32 or u32 or u64)) @let(in, @input($U, 300))
	$U $r = @leaf($U), $s = @leaf($U); @use($U, $r)
	@repeat(step, 2, @loop(int, $i, @(2 or 5 or 11),
		const $T $key = @(($in[$i] + t) % 6 or (t + $i) % 5 - 1 or $in[t + $i] & 7);
		const int $y = $in[t] % 64;
		@let(base, @(0 or 0 or 1))
		@(
			switch ($key) {
				@repeat(n, @(1..5), case $n + $base: @maybe(@maybe(case $n + 16:)) ` + arm + ` @(break; or break; or break; or break; or break; or ; or continue;)
				)
				@maybe(default: ` + arm + `)
			}
			or switch ($key) {
				@repeat(n, @(2..4), case $n + $base: ` + cheapArm + ` break;
				)
				@maybe(default: ` + cheapArm + `)
			}
			or @repeat(n, @(2..4), if ($key @(== or == or == or <=) $n + $base) { ` + arm + ` } else) { @maybe(` + arm + `) }
			or if (@test()) { if ($key & 1) $r += @leaf($U); else $r ^= @leaf($U); } else { MIX($in[$i]); @nest(1) }
			or switch ($key) {
				case 0: $r += 3; break;
				case 1: $r = @($r / $key or $r % ($key * 3) or $r << (31 * $key) or $r + ($y + (0x7fffff00 - 256) + 256 * $key)); break;
				case 2: $s ^= @(($key == 2 ? $in : nullptr)[$y] or $in[($key - 2) * 100000000ll] or (u32)$y >> (40 - 5 * $key)); break;
				default: if ($key != 0) $s += @($r / $key or 1);
			})
		@maybe(MIX($r);)))
	MIX($r); MIX($s);`

const (
	cheapArm = `@($r += @leaf($U); or $r ^= @leaf($U); or $r = @constant($U); or $r *= 3; or $s = $r; or $s -= $r; $r >>= 1; or $r = $y + $i;)`
	arm      = `@(` + cheapArm + ` or ` + cheapArm + ` or ` + cheapArm + ` or @($r = @value($U); or $r += $in[$y]; or $r = $y ? $r / $y : 1;))`
)

// calls aims at lone_calls.cpp, with a function on either side of its size, and at recursion and indirect calls.
const calls = `
	@outside(struct $State { u32 a, b, c[2]; };)
	@function(@(static __device__ or static __device__ or __device__ or @inlining()) $State $large($context, $State $s, u32 *$to) {
		@repeat(n, @(20 or 130 or 130), $s.a = ($s.a ^ $s.c[$n % 2]) * 5 + ($s.b >> @(1..9)); $s.b += $s.a ^ @(1..999); $s.c[$n % 2] -= $s.b | $n;
		)
		*$to = $s.a; @nest(1)
		$s.b ^= h;
		return $s;
	})
	$State $state = {@leaf(u32), @leaf(u32), {@leaf(u32), 1}};
	@maybe(if (@(t % 2 or __builtin_expect(t % 4 == 0, 0)))) $state = $large($context, $state, @own(u32, 1));
	MIX($state.a); MIX($state.b); MIX($state.c[t & 1]);
	@outside(__device__ u32 $descend(u32 $x, int $depth) { @use(u32, $x)
		if ($depth <= 0) return @value(u32);
		return @($descend(@value(u32), $depth - 1) * 3 + $x or $descend($x + 1, $depth - 1) ^ $descend(@value(u32), $depth - 2) >> 1);
	})
	MIX($descend(@leaf(u32), @count(3)));
	@let(T, @integer()) @let(R, @integer())
	@repeat(n, 2, @outside(@inlining() $R $step$n($T $x, bool $flip) { @use($T, $x) return $flip ? @value($R) : @value($R); }))
	$R (*$chosen)($T, bool) = @test() ? @($step)0 : @($step)1;
	MIX($chosen(@value($T), @test()));`
