// The instructions to try, one family a line: "RESULT OPERAND...: CODE".
//
// {a,b} in the code stands for each choice in turn. Among the types, D is the first that the code names, T the last,
// and W twice as wide as T. Code with a space in it names its registers itself: d is the result, a, b, c and e are
// the operands, p is a spare predicate, and `cell` and `slot` are addresses of global and shared memory.
// Of a result whose type starts with ~, only the sign and the class count.
#pragma once

#define INTEGER "{s16,u16,s32,u32,s64,u64}"
#define ANY_INTEGER "{s8,u8,s16,u16,s32,u32,s64,u64}"
#define ROUNDED "{rn,rz,rm,rp}"
#define WHOLE "{rni,rzi,rmi,rpi}"
#define FLOAT_TEST "{eq,ne,lt,le,gt,ge,equ,neu,ltu,leu,gtu,geu,num,nan}"

inline const char* const families[] = {
    // Integers
    "T T T: {add,sub,mul.lo,mul.hi,div,rem,min,max}." INTEGER,
    "T T T: {add,sub}.sat.s32",
    "T T T: {add,min,max}.{s16x2,u16x2}",
    "T T T: {min,max}.relu.{s32,s16x2}",
    "W T T: mul.wide.{s16,u16,s32,u32}",
    "W T T W: mad.wide.{s16,u16,s32,u32}",
    "T T T T: {mad.lo,mad.hi,sad}." INTEGER,
    "T T T T: {mad,mad24}.hi.sat.s32",
    "T T T: mul24.{lo,hi}.{s32,u32}",
    "T T T T: mad24.{lo,hi}.{s32,u32}",
    "T T: {neg,abs}.{s16,s32,s64}",
    "T T T T: {dp4a,dp2a.lo,dp2a.hi}.{s32,u32}.{s32,u32}",
    "T T T T: add.cc.u32 d, a, b; addc.u32 d, d, c",
    "T T T T: add.cc.u64 d, a, b; addc.cc.u64 d, d, c; addc.u64 d, d, 0",
    "T T T T: sub.cc.u32 d, a, b; subc.cc.u32 d, d, c; subc.u32 d, d, 0",
    "T T T T: sub.cc.s64 d, a, b; subc.s64 d, d, c",
    "T T T T: mad.{lo,hi}.cc.{s32,u32} d, a, b, c; madc.{lo,hi}.cc.u32 d, a, d, b; addc.u32 d, d, 0",
    "T T T T: mad.{lo,hi}.cc.{s64,u64} d, a, b, c; madc.{lo,hi}.u64 d, a, d, b",
    "T T T T: v{add,sub,avrg,absdiff,min,max}{2,4}.{s32.s32.s32,u32.u32.u32,u32.s32.u32}{,.sat,.add}",
    "T T T T: vset{2,4}.{s32.s32,u32.u32}.{eq,ne,lt,le,gt,ge}{,.add}",

    // Bits and shifts
    "T T T: {and,or,xor}.{pred,b16,b32,b64}",
    "T T: {not.pred,{not,cnot}.{b16,b32,b64}}",
    "T T T T: lop3.b32 d, a, b, c, {0x1e,0x80,0x96,0xca,0xe8}",
    "T T u32: {shl.{b16,b32,b64},shr.{b16,b32,b64},shr." INTEGER "}",
    "T T T T: shf.{l,r}.{clamp,wrap}.b32",
    "T T T T: prmt.b32{,.f4e,.b4e,.rc8,.ecl,.ecr,.rc16}",
    "u32 T: {{popc,clz}.{b32,b64},bfind{,.shiftamt}.{s32,u32,s64,u64}}",
    "T T: brev.{b32,b64}",
    "T T u32 u32: and.b32 b, b, 255; and.b32 c, c, 255; bfe.{s32,u32,s64,u64} d, a, b, c",
    "T T T u32 u32: and.b32 c, c, 255; and.b32 e, e, 255; bfi.{b32,b64} d, a, b, c, e",
    "T T T T: and.b32 b, b, 31; shr.s32 c, c, 1; fns.b32 d, a, b, c",
    "T T T: {szext.{clamp,wrap}.{s32,u32},bmsk.{clamp,wrap}.b32}",

    // Floating point
    "T T T: {add,sub,mul}." ROUNDED "{{,.ftz}{,.sat}.f32,.f64}",
    "T T T T: fma." ROUNDED "{{,.ftz}{,.sat}.f32,.f64}",
    "T T T: div." ROUNDED "{.f32,.ftz.f32,.f64}",
    "T T: {rcp,sqrt}." ROUNDED "{.f32,.ftz.f32,.f64}",
    "T T: {neg,abs}.{{,ftz.}{f32,f16,f16x2},f64,bf16,bf16x2}",
    "T T T: copysign.{f32,f64}",
    "T T T: {min,max}{.f64,{,.ftz}{,.NaN}{,.xorsign.abs}.{f32,f16,f16x2},{,.NaN}{,.xorsign.abs}.{bf16,bf16x2}}",
    "T T T: {add,sub,mul}.rn{{,.ftz}{,.sat}.{f16,f16x2},.bf16,.bf16x2}",
    "T T T T: fma.rn{{,.ftz}{,.sat,.relu}.{f16,f16x2},{,.relu}.{bf16,bf16x2}}",
    "pred T: testp.{finite,infinite,number,notanumber,normal,subnormal}.{f32,f64}",
    "~T T: {{rcp,sqrt,rsqrt,lg2,ex2}.approx{,.ftz}.f32,tanh.approx.f32,rsqrt.approx.f64,{rcp,rsqrt}.approx.ftz.f64}",
    "~T T T: div.{approx,full}{,.ftz}.f32",

    // Comparisons
    "pred T T: setp.{eq,ne,lt,le,gt,ge}." INTEGER,
    "pred T T: setp.{lo,ls,hi,hs}.u32",
    "pred T T: setp." FLOAT_TEST ".{f32,ftz.f32,f64,f16,ftz.f16,bf16}",
    "pred T T pred: setp.lt.{and,or,xor}.{s32,f32} {d|p,p|d}, a, b, {c,!c}",
    "pred T T: setp.{lt,neu}.{f16x2,bf16x2} {d|p,p|d}, a, b",
    "D T T: set.{lt,ne}.{u32,s32,f32}.{s32,u64,f32,f64}",
    "D T T: set.{lt,neu}.{f16.f16,u16.f16,u32.f16,f16.f32,f16x2.f16x2,u32.f16x2,bf16x2.bf16x2,u32.bf16x2}",
    "T T T pred: selp.{b16,b32,b64,f32,f64}",
    "D D D T: slct{.b32.s32,.b64.f32,.ftz.b32.f32}",

    // Conversions
    "D T: cvt." ANY_INTEGER "." ANY_INTEGER,
    "u32 T: cvt.{s8,u8,s16,u16}.{s32,u64}",
    "D u64: cvt.{s32,u32,s64,u64}.{s8,u8,s16,u16,s32,u32}",
    "D T: cvt.sat.{{s8,u8}.{s16,u16},{s8,u8,s16,u16}.{s32,u32},{s8,u8,s16,u16,s32,u32}.{s64,u64}}",
    "D T: cvt.sat.{u8.s8,s8.u8,u16.s16,s16.u16,u32.s32,s32.u32,u64.s64,s64.u64,u32.s8,u64.s32}",
    "D T: cvt." ROUNDED ".{f16,f32,f64}." ANY_INTEGER,
    "D T: cvt." ROUNDED ".bf16." INTEGER,
    "D T: cvt.rn.sat.{f32,f64}.s32",
    "D T: cvt." WHOLE "." ANY_INTEGER ".{f16,f32,f64}",
    "D T: cvt." WHOLE "." INTEGER ".bf16",
    "D T: cvt." WHOLE ".ftz.{s32,u64}.f32",
    "u32 T: cvt.rzi.{s8,u8,s16,u16}.{f32,f64}",
    "D T: cvt." WHOLE "{.f16.f16,.bf16.bf16,.f32.f32,.ftz.f32.f32,.sat.f32.f32,.f64.f64}",
    "D T: cvt." ROUNDED "{{,.ftz}{,.sat}.{f32.f64,f16.f32},.f16.f64,.bf16.f32,.bf16.f64}",
    "D T: cvt{{,.ftz}{,.sat}.{f64.f32,f32.f16},.f64.f16,.f32.bf16,.f64.bf16,.rn.f16.bf16,.rn.bf16.f16}",
    "D T: cvt.{ftz.f32.f32,sat.f32.f32,ftz.sat.f32.f32,sat.f64.f64}",
    "D T: cvt.{rn,rz}{.relu,.satfinite,.relu.satfinite}.{f16,bf16}.f32",
    "D T T: cvt.{rn,rz}{,.relu}{,.satfinite}.{f16x2,bf16x2}.f32",
    "D T: cvt.{rn,rz,rn.relu}.tf32.f32",
    "tf32 f32: testp.number.f32 p, a; selp.b32 a, a, 0, p; cvt.rna{,.satfinite}.tf32.f32 d, a",
    "D T T: cvt.rn.satfinite{,.relu}.{e4m3x2,e5m2x2}.f32",
    "D T: cvt.rn{.satfinite{,.relu}.{e4m3x2,e5m2x2}.f16x2,{,.relu}.f16x2.{e4m3x2,e5m2x2}}",
    "u32 s32 s32: cvt.pack.sat.{s16,u16}.s32",
    "u32 s32 s32 u32: cvt.pack.sat.{s8,u8,s4,u4,s2,u2}.s32.b32",

    // Warps
    "T T T T: shfl.sync.{up,down,bfly,idx}.b32 d, a, b, c, -1",
    "pred T T T: shfl.sync.{up,down,bfly,idx}.b32 a|d, a, b, c, -1",
    "T T: setp.ne.u32 p, a, 0; vote.sync.ballot.b32 d, {p,!p}, -1",
    "pred u32: setp.ne.u32 p, a, 1; vote.sync.{all,any,uni}.pred d, {p,!p}, -1",
    "u32 T: match.{any,all}.sync.{b32,b64} d, a, -1",
    "T T: redux.sync.{{add,min,max}.{s32,u32},{and,or,xor}.b32} d, a, -1",

    // Atomic updates
    "u32 u32 u32: st.b32 [cell], a; atom.{{add,inc,dec}.u32,{min,max}.{s32,u32},{and,or,xor,exch}.b32} d, [cell], b; ld.b32 d, [cell]",
    "u64 u64 u64: st.b64 [cell], a; atom.{add.u64,{min,max}.{s64,u64},{and,or,xor,exch}.b64} d, [cell], b; ld.b64 d, [cell]",
    "u32 u32 u32 u32: st.b32 [cell], a; atom.cas.b32 d, [cell], b, c; ld.b32 d, [cell]",
    "f32 f32 f32: st.b32 [cell], a; atom.global.add.f32 d, [cell], b; ld.b32 d, [cell]",
    "f32 f32 f32: st.shared.b32 [slot], a; atom.shared.add.f32 d, [slot], b; ld.shared.b32 d, [slot]",
    "f64 f64 f64: st.b64 [cell], a; atom.global.add.f64 d, [cell], b; ld.b64 d, [cell]",
    "f16 f16 f16: st.b16 [cell], a; atom.add.noftz.f16 d, [cell], b; ld.b16 d, [cell]",
    "bf16x2 bf16x2 bf16x2: st.b32 [cell], a; atom.add.noftz.bf16x2 d, [cell], b; ld.b32 d, [cell]",

    // Loads that widen
    "u64 u64: st.b64 [cell], a; ld.{s8,u8,b8,s16,u16,s32,u32} d, [cell]",
    "u32 u32: st.b32 [cell], a; ld.{s8,u8,s16,u16} d, [cell+2]",
};
