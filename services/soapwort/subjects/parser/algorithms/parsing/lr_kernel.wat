;; The shifts and reductions of lr_driver.py, with no tree. All values are 4 bytes long.
;;
;; $actions has $width entries for each state, one for each symbol:
;;   above 0   the state to shift to, or to go to. No move leads to state 0.
;;   0         an error
;;   below 0   a reduction: -1 for production 0, -2 for production 1, and so on
;; $rules has two words for each production: its head, and the length of its body.
;; The stack holds states. It starts with state 0, and has room for every shift and reduction.
(module
  (memory (export "memory") 0)

  (func $action (param $actions i32) (param $width i32) (param $state i32) (param $symbol i32)
    (result i32)
    (i32.load
      (i32.add (local.get $actions)
        (i32.shl (i32.add (i32.mul (local.get $state) (local.get $width)) (local.get $symbol))
                 (i32.const 2)))))

  ;; Reads $count terminals, unless it first meets an error or has made $max_reductions.
  ;; Returns the number of shifts, the address of the top of the stack, and the number of reductions.
  (func (export "shift")
    (param $terminals i32) (param $count i32)
    (param $actions i32) (param $width i32) (param $rules i32)
    (param $top i32) (param $max_reductions i32)
    (result i32 i32 i32)
    (local $shifts i32) (local $reductions i32) (local $next i32) (local $rule i32)
    (block $stop
      (loop $move
        (br_if $stop (i32.eq (local.get $shifts) (local.get $count)))
        (local.set $next
          (call $action (local.get $actions) (local.get $width) (i32.load (local.get $top))
            (i32.load (i32.add (local.get $terminals) (i32.shl (local.get $shifts) (i32.const 2))))))
        (br_if $stop (i32.eqz (local.get $next)))

        (if (i32.gt_s (local.get $next) (i32.const 0))
          (then
            (local.set $shifts (i32.add (local.get $shifts) (i32.const 1))))
          (else
            (br_if $stop (i32.eq (local.get $reductions) (local.get $max_reductions)))
            (local.set $reductions (i32.add (local.get $reductions) (i32.const 1)))
            ;; Pop the body, and go on its head from the state that this uncovers.
            (local.set $rule
              (i32.add (local.get $rules)
                (i32.shl (i32.sub (i32.const -1) (local.get $next)) (i32.const 3))))
            (local.set $top
              (i32.sub (local.get $top)
                (i32.shl (i32.load offset=4 (local.get $rule)) (i32.const 2))))
            (local.set $next
              (call $action (local.get $actions) (local.get $width) (i32.load (local.get $top))
                (i32.load (local.get $rule))))))

        (local.set $top (i32.add (local.get $top) (i32.const 4)))
        (i32.store (local.get $top) (local.get $next))
        (br $move)))
    (local.get $shifts) (local.get $top) (local.get $reductions)))
