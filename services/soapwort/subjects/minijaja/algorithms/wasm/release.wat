;; Give arrays back to the heap of heap.wat. Many programs never do, and need not compile this.

;; For `old = new`. The new array is counted first, because the two may be one.
(func $share (param $new i32) (param $old i32) (param $steps i64) (result i32 i64)
  (i32.store offset=4 (local.get $new) (i32.add (i32.load offset=4 (local.get $new)) (i32.const 1)))
  (local.get $new)
  (call $release (local.get $old) (local.get $steps)))

(func $release (param $block i32) (param $steps i64) (result i64)
  (local $before i32) (local $after i32)
  (i32.store offset=4 (local.get $block)
             (i32.sub (i32.load offset=4 (local.get $block)) (i32.const 1)))
  (if (i32.load offset=4 (local.get $block)) (then (return (local.get $steps))))

  (global.set $cells_left (i32.add (global.get $cells_left) (i32.load (local.get $block))))
  (i32.store (local.get $block)
    (i32.and (i32.add (i32.shl (i32.load (local.get $block)) (i32.const 2)) (i32.const 15))
             (i32.const -8)))
  (local.set $after (global.get $heap))
  (loop $search
    (local.set $steps (i64.add (local.get $steps) (i64.const 8)))
    (local.set $before (local.get $after))
    (local.set $after (i32.load offset=4 (local.get $after)))
    (br_if $search (i32.and (i32.ne (local.get $after) (i32.const 0))
                            (i32.lt_u (local.get $after) (local.get $block)))))
  (call $link (local.get $block) (local.get $after))
  (call $link (local.get $before) (local.get $block))
  (local.get $steps))

;; Make $next follow $block in the free list, as one block if they touch.
(func $link (param $block i32) (param $next i32)
  (if (i32.eq (i32.add (local.get $block) (i32.load (local.get $block))) (local.get $next))
    (then
      (i32.store (local.get $block)
                 (i32.add (i32.load (local.get $block)) (i32.load (local.get $next))))
      (local.set $next (i32.load offset=4 (local.get $next)))))
  (i32.store offset=4 (local.get $block) (local.get $next)))
