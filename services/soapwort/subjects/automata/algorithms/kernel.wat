;; The subset construction of subsets.py, and one round of Moore's refinement for minimize.py.
;;
;; Both give numbers to keys in order of discovery: to sets of NFA states, or to the blocks that a
;; state leads to. A key is $size bytes long, a multiple of 4. The keys lie in order from $keys on,
;; and the one in hand is written after the last. $index is a hash table of their numbers plus 1.
(module
  (memory (export "memory") 0)
  (global $keys (mut i32) (i32.const 0))
  (global $size (mut i32) (i32.const 0))
  (global $count (mut i32) (i32.const 0))
  (global $index (mut i32) (i32.const 0))
  (global $slots (mut i32) (i32.const 0))  ;; A power of 2, and more than there can be keys.
  (global $salt (mut i64) (i64.const 0))   ;; Odd and random, so that nobody can plan collisions.

  (func (export "forget_keys")
    (param $keys i32) (param $size i32) (param $index i32) (param $slots i32) (param $salt i64)
    (global.set $keys (local.get $keys))
    (global.set $size (local.get $size))
    (global.set $count (i32.const 0))
    (global.set $index (local.get $index))
    (global.set $slots (local.get $slots))
    (global.set $salt (local.get $salt))
    (memory.fill (local.get $index) (i32.const 0) (i32.shl (local.get $slots) (i32.const 2))))

  ;; The address of the key with that number.
  (func $key (param $number i32) (result i32)
    (i32.add (global.get $keys) (i32.mul (local.get $number) (global.get $size))))

  ;; The address of a word in an array.
  (func $at (param $array i32) (param $place i32) (result i32)
    (i32.add (local.get $array) (i32.shl (local.get $place) (i32.const 2))))

  (func $hash (param $key i32) (result i32)
    (local $offset i32) (local $hash i64)
    (loop $word
      (local.set $hash
        (i64.rotl
          (i64.mul (global.get $salt)
            (i64.xor (local.get $hash) (i64.load32_u (i32.add (local.get $key) (local.get $offset)))))
          (i64.const 32)))
      (local.set $offset (i32.add (local.get $offset) (i32.const 4)))
      (br_if $word (i32.lt_u (local.get $offset) (global.get $size))))
    (i32.wrap_i64 (i64.shr_u (i64.mul (local.get $hash) (global.get $salt)) (i64.const 32))))

  (func $equal (param $one i32) (param $other i32) (result i32)
    (local $offset i32)
    (loop $word
      (if (i32.ne (i32.load (i32.add (local.get $one) (local.get $offset)))
                  (i32.load (i32.add (local.get $other) (local.get $offset))))
        (then (return (i32.const 0))))
      (local.set $offset (i32.add (local.get $offset) (i32.const 4)))
      (br_if $word (i32.lt_u (local.get $offset) (global.get $size))))
    (i32.const 1))

  ;; The number of the key in hand. If that key is new, it is kept.
  (func $number (result i32)
    (local $key i32) (local $slot i32) (local $entry i32) (local $number i32)
    (local.set $key (call $key (global.get $count)))
    (local.set $slot (call $hash (local.get $key)))
    (loop $probe
      (local.set $slot
        (i32.and (i32.add (local.get $slot) (i32.const 1))
                 (i32.sub (global.get $slots) (i32.const 1))))
      (local.set $entry (call $at (global.get $index) (local.get $slot)))
      (if (i32.eqz (i32.load (local.get $entry)))
        (then
          (global.set $count (i32.add (global.get $count) (i32.const 1)))
          (i32.store (local.get $entry) (global.get $count))))
      (local.set $number (i32.sub (i32.load (local.get $entry)) (i32.const 1)))
      (br_if $probe (i32.eqz (call $equal (call $key (local.get $number)) (local.get $key)))))
    (local.get $number))

  ;; Adds the members of one set to another.
  (func $unite (param $to i32) (param $from i32)
    (local $offset i32)
    (loop $word
      (i32.store (i32.add (local.get $to) (local.get $offset))
        (i32.or (i32.load (i32.add (local.get $to) (local.get $offset)))
                (i32.load (i32.add (local.get $from) (local.get $offset)))))
      (local.set $offset (i32.add (local.get $offset) (i32.const 4)))
      (br_if $word (i32.lt_u (local.get $offset) (global.get $size)))))

  ;; The subset construction, from the set in hand. A set has a bit for each NFA state.
  ;;
  ;; $moves has the NFA's moves on the first symbol, then a word of -1, and so on for each symbol.
  ;; A move is its source, then the set that it leads to. For each DFA state and symbol, $out gets
  ;; the target or -1. Returns the number of states, which is cut short just past $max_states. It
  ;; returns 0 if it has looked at more than $work bytes of moves.
  (func (export "explore")
    (param $moves i32) (param $symbols i32) (param $out i32) (param $max_states i32) (param $work i64)
    (result i32)
    (local $state i32) (local $symbol i32) (local $set i32) (local $move i32) (local $source i32)
    (local $target i32) (local $has_moved i32)
    (drop (call $number))
    (loop $states
      (local.set $set (call $key (local.get $state)))
      (local.set $move (local.get $moves))
      (local.set $symbol (i32.const 0))
      (loop $symbols
        (local.set $target (call $key (global.get $count)))
        (memory.fill (local.get $target) (i32.const 0) (global.get $size))
        (local.set $has_moved (i32.const 0))
        (loop $moves
          (local.set $source (i32.load (local.get $move)))
          (local.set $move (i32.add (local.get $move) (i32.const 4)))
          (local.set $work (i64.sub (local.get $work) (i64.const 4)))
          (if (i32.ge_s (local.get $source) (i32.const 0))
            (then
              ;; Is the source in the set? Shifts count modulo 32.
              (if (i32.and
                    (i32.load (i32.add (local.get $set)
                      (i32.shl (i32.shr_u (local.get $source) (i32.const 5)) (i32.const 2))))
                    (i32.shl (i32.const 1) (local.get $source)))
                (then
                  (call $unite (local.get $target) (local.get $move))
                  (local.set $has_moved (i32.const 1))
                  (local.set $work (i64.sub (local.get $work) (i64.extend_i32_u (global.get $size))))))
              (local.set $move (i32.add (local.get $move) (global.get $size)))
              (br $moves))))
        (i32.store (local.get $out)
          (if (result i32) (local.get $has_moved) (then (call $number)) (else (i32.const -1))))
        (local.set $out (i32.add (local.get $out) (i32.const 4)))
        (if (i32.gt_u (global.get $count) (local.get $max_states)) (then (return (global.get $count))))
        (local.set $symbol (i32.add (local.get $symbol) (i32.const 1)))
        (br_if $symbols (i32.lt_u (local.get $symbol) (local.get $symbols))))
      (if (i64.lt_s (local.get $work) (i64.const 0)) (then (return (i32.const 0))))
      (local.set $state (i32.add (local.get $state) (i32.const 1)))
      (br_if $states (i32.lt_u (local.get $state) (global.get $count))))
    (global.get $count))

  ;; One round of refinement. $targets has a word for each state and column: a state, or -1.
  ;; $old has each state's block, and the word before it is -1. States get the same block in $new if
  ;; their targets have the same old blocks. Returns the number of blocks.
  (func (export "refine")
    (param $targets i32) (param $states i32) (param $old i32) (param $new i32) (result i32)
    (local $state i32) (local $key i32) (local $offset i32)
    (loop $states
      (local.set $key (call $key (global.get $count)))
      (local.set $offset (i32.const 0))
      (loop $columns
        (i32.store (i32.add (local.get $key) (local.get $offset))
          (i32.load (i32.add (local.get $old) (i32.shl (i32.load (local.get $targets)) (i32.const 2)))))
        (local.set $targets (i32.add (local.get $targets) (i32.const 4)))
        (local.set $offset (i32.add (local.get $offset) (i32.const 4)))
        (br_if $columns (i32.lt_u (local.get $offset) (global.get $size))))
      (i32.store (call $at (local.get $new) (local.get $state)) (call $number))
      (local.set $state (i32.add (local.get $state) (i32.const 1)))
      (br_if $states (i32.lt_u (local.get $state) (local.get $states))))
    (global.get $count)))
