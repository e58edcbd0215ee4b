;; The heap of arrays: first fit, with reference counts.
;;
;; An array is its length, its number of references, then its cells, of four bytes each.
;; A free block is its size in bytes, then the next free block. Sizes are multiples of eight.
;; Invariant: the free list is in order of address, and no two of its blocks touch. It starts with
;; a block of size zero at $heap, so that every real block has one before it.
;;
;; As a method does, these take the steps so far and give them back. A block that is looked at
;; counts 8, and a byte that is given out counts 1.

;; No array has yet had a cell at this address or above, so a block there needs no clearing.
(global $untouched (mut i32) (i32.const 0))

(func $open_heap
  (local $block i32)
  (local.set $block (i32.add (global.get $heap) (i32.const 8)))
  (i32.store offset=4 (global.get $heap) (local.get $block))
  (i32.store (local.get $block) (i32.sub (global.get $heap_end) (local.get $block))))

;; Gives 0 if the heap is full.
(func $allocate (param $length i32) (param $steps i64) (result i32 i64)
  (local $size i32) (local $before i32) (local $block i32) (local $rest i32) (local $end i32)
  (if (i32.gt_u (local.get $length) (global.get $cells_left))
    (then (return (i32.const 0) (local.get $steps))))
  (local.set $size
    (i32.and (i32.add (i32.shl (local.get $length) (i32.const 2)) (i32.const 15)) (i32.const -8)))
  (local.set $block (global.get $heap))
  (loop $search
    (local.set $steps (i64.add (local.get $steps) (i64.const 8)))
    (local.set $before (local.get $block))
    (local.set $block (i32.load offset=4 (local.get $block)))
    (if (i32.eqz (local.get $block)) (then (return (i32.const 0) (local.get $steps))))
    (br_if $search (i32.lt_u (i32.load (local.get $block)) (local.get $size))))

  (local.set $end (i32.add (local.get $block) (local.get $size)))
  (local.set $rest (i32.load offset=4 (local.get $block)))
  (if (i32.gt_u (i32.load (local.get $block)) (local.get $size))
    (then
      (i32.store offset=4 (local.get $end) (local.get $rest))
      (local.set $rest (local.get $end))
      (i32.store (local.get $rest) (i32.sub (i32.load (local.get $block)) (local.get $size)))))
  (i32.store offset=4 (local.get $before) (local.get $rest))

  (global.set $cells_left (i32.sub (global.get $cells_left) (local.get $length)))
  (if (i32.lt_u (local.get $block) (global.get $untouched))
    (then (memory.fill (local.get $block) (i32.const 0) (local.get $size))))
  (if (i32.gt_u (local.get $end) (global.get $untouched))
    (then (global.set $untouched (local.get $end))))
  (i32.store (local.get $block) (local.get $length))
  (i32.store offset=4 (local.get $block) (i32.const 1))
  (local.get $block)
  (i64.add (local.get $steps) (i64.extend_i32_u (local.get $size))))
