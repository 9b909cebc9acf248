;; memory.copy and memory.fill for the first version of WebAssembly. Binaryen's own stand-ins go a byte at a time.
(module
  (memory $0 1)
  (func $__memory_copy (param $to i32) (param $from i32) (param $size i32)
    (if (i32.lt_u (i32.sub (local.get $to) (local.get $from)) (local.get $size))
      (then
        ;; The target begins inside the source, so go backwards.
        (loop $bytes
          (local.set $size (i32.sub (local.get $size) (i32.const 1)))
          (i32.store8
            (i32.add (local.get $to) (local.get $size))
            (i32.load8_u (i32.add (local.get $from) (local.get $size))))
          (br_if $bytes (local.get $size)))
        (return)))
    (loop $words
      (if (i32.ge_u (local.get $size) (i32.const 16))
        (then
          (i64.store align=1 (local.get $to) (i64.load align=1 (local.get $from)))
          (i64.store offset=8 align=1 (local.get $to) (i64.load offset=8 align=1 (local.get $from)))
          (local.set $to (i32.add (local.get $to) (i32.const 16)))
          (local.set $from (i32.add (local.get $from) (i32.const 16)))
          (local.set $size (i32.sub (local.get $size) (i32.const 16)))
          (br $words))))
    (loop $rest
      (if (local.get $size)
        (then
          (i32.store8 (local.get $to) (i32.load8_u (local.get $from)))
          (local.set $to (i32.add (local.get $to) (i32.const 1)))
          (local.set $from (i32.add (local.get $from) (i32.const 1)))
          (local.set $size (i32.sub (local.get $size) (i32.const 1)))
          (br $rest)))))
  (func $__memory_fill (param $to i32) (param $byte i32) (param $size i32) (local $word i64)
    (local.set $word
      (i64.mul (i64.extend_i32_u (i32.and (local.get $byte) (i32.const 255))) (i64.const 0x0101010101010101)))
    (loop $words
      (if (i32.ge_u (local.get $size) (i32.const 8))
        (then
          (local.set $size (i32.sub (local.get $size) (i32.const 8)))
          (i64.store align=1 (i32.add (local.get $to) (local.get $size)) (local.get $word))
          (br $words))))
    (loop $rest
      (if (local.get $size)
        (then
          (local.set $size (i32.sub (local.get $size) (i32.const 1)))
          (i32.store8 (i32.add (local.get $to) (local.get $size)) (local.get $byte))
          (br $rest))))))
