;; Output is gathered in memory as UTF-8, because a call into Python for each write would cost far
;; more than the write. The buffer has room for the limit and one more write, so a write comes
;; first and the check after: the host cuts the text at the limit.

(func $write_text (param $text i32) (param $bytes i32) (param $chars i32) (param $site i32)
  ;; Output is short, and memory.copy would take longer to compile than this takes to run.
  (loop $byte
    (if (local.get $bytes)
      (then
        (i32.store8 (global.get $output_end) (i32.load8_u (local.get $text)))
        (global.set $output_end (i32.add (global.get $output_end) (i32.const 1)))
        (local.set $text (i32.add (local.get $text) (i32.const 1)))
        (local.set $bytes (i32.sub (local.get $bytes) (i32.const 1)))
        (br $byte))))
  (global.set $chars_left (i32.sub (global.get $chars_left) (local.get $chars)))
  (if (i32.lt_s (global.get $chars_left) (i32.const 0))
    (then (global.set $failed (local.get $site)) (unreachable))))

;; The digits are laid down backwards in the first 12 bytes of memory. A line feed follows them.
(func $write_int (param $n i32) (param $newline i32) (param $site i32)
  (local $at i32) (local $rest i32) (local $size i32)
  (i32.store8 (i32.const 12) (i32.const 10))
  (local.set $at (i32.const 12))
  (local.set $rest
    (select (i32.sub (i32.const 0) (local.get $n)) (local.get $n)
            (i32.lt_s (local.get $n) (i32.const 0))))
  (loop $digit
    (local.set $at (i32.sub (local.get $at) (i32.const 1)))
    (i32.store8 (local.get $at)
                (i32.add (i32.const 48) (i32.rem_u (local.get $rest) (i32.const 10))))
    (br_if $digit (local.tee $rest (i32.div_u (local.get $rest) (i32.const 10)))))
  (if (i32.lt_s (local.get $n) (i32.const 0))
    (then
      (local.set $at (i32.sub (local.get $at) (i32.const 1)))
      (i32.store8 (local.get $at) (i32.const 45))))
  (local.set $size (i32.sub (i32.add (i32.const 12) (local.get $newline)) (local.get $at)))
  (call $write_text (local.get $at) (local.get $size) (local.get $size) (local.get $site)))
