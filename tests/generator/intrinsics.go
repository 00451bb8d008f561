package generator

// simd aims at device/include/cuda/simd.h. The lanes of its operands are often equal, or at the ends of their ranges.
const simd = `
	@let(in, @input(u32, 300))
	@loop(int, $i, 9,
		const u32 $a = $in[t + $i], $b = @($in[t + $i + 1] or $in[$i] or $a ^ ($in[t + 1] & 0x01800180));
		u32 $x = $a; @use(u32, $a) @use(u32, $b)
		@repeat(n, @(2..6), $x = @(` + simdOfTwo + `@(2 or 4)(@($a or $x), @($b or $b or $b or @leaf(u32) or 0x80008080 or 0x7fff7f7f))
			or ` + simdOfTwo + `@(2 or 4)(@($b or @constant(u32)), @($a or @constant(u32)))
			or __v@(abs or absss or neg or negss)@(2 or 4)(@($a or $x))); MIX($x);
		))`

const simdOfTwo = `__v@(@(add or sub)@maybe(@(ss or us)) or @(avg or max or min or absdiff or sad)@(s or u) or @(haddu or avgs)
	or @(cmp or set)@(eq or ne or @(ge or gt or le or lt)@(s or u) or @(ge or gt or le or lt)@(s or u)))`

// intrinsics are on integers. The inline PTX in a loop aims at lane_asm.cpp, and the atomics at atomic_scope.cpp.
const intrinsics = `
	@let(in, @input(u64, 300))
	@loop(int, $i, 11,
		const u64 $wide = $in[t + $i]; @use(u64, $wide)
		@repeat(n, @(1..4), MIX(@(
			__@(popc or clz or ffs or brev)(@value(u32))
			or __@(popc or clz or ffs or brev)ll(@value(u64))
			or __ffs(@leaf(u32)) - 1 @(< or > or ==) @(-1 or 0 or 30 or 31)
			or __@(mulhi or umulhi or mul24 or umul24)(@leaf(u32), @leaf(u32))
			or __@(mul64hi or umul64hi)(@leaf(u64), @leaf(u64))
			or __funnelshift_@(l or r or lc or rc)(@leaf(u32), @leaf(u32), @(@leaf(u32) or t or 32))
			or __byte_perm(@leaf(u32), @leaf(u32), @leaf(u32) & 0x7777)
			or __@(sad or usad)(@leaf(u32), @leaf(u32), @leaf(u32))
			or multiplyAddInPTX(@leaf(u32), @leaf(u32), h)
			or smallerInPTX(@leaf(i32), @leaf(i32))));
		))
	@let(T, @(u32 or i32 or u64)) @let(own, @own($T, 2))
	MIX(atomic@(CAS($own, @($own[0] or $own[t & 1]), @value($T)) or @(Max or Min or Exch or Xor)($own, @value($T))));
	atomic@(Max or Min or Or or Xor)(@output($T, 4) + t % 4, @value($T));`
