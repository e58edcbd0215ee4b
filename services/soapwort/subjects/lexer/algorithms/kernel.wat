;; `Scanner._cut` of scanner.py, for one start state and no dead ends. All values are 4 bytes long.
;;
;; $text has the code points. $columns has, for each code point, the offset of its move in a row.
;; $table has a row for each state, and a state is known by its row's offset in the table:
;;   word 0     the rule that wins here, or -1
;;   word 1     1 if that rule's lexemes are kept, and 0 if they are skipped
;;   the rest   the state that each symbol leads to, or -1
(module
  (memory (export "memory") 0)

  ;; Cuts from $start on, and writes three words for each lexeme: its rule or -1, its start and its
  ;; end. It stops at the end of the text, when $out is full, or before a lexeme whose search backs
  ;; up too far. Returns the next start, the next $out, and the characters that were read in vain.
  (func (export "cut")
    (param $text i32) (param $start i32) (param $length i32)
    (param $columns i32) (param $table i32) (param $first i32) (param $max_backup i32)
    (param $out i32) (param $out_end i32)
    (result i32 i32 i64)
    (local $at i32) (local $state i32) (local $end i32) (local $rule i32) (local $is_kept i32)
    (local $row i32) (local $column i32) (local $backup i32) (local $in_vain i64)
    (block $stop
      (loop $lexeme
        (br_if $stop (i32.eq (local.get $start) (local.get $length)))
        (br_if $stop (i32.eq (local.get $out) (local.get $out_end)))

        ;; Unless a rule matches, the lexeme is one stray character.
        (local.set $rule (i32.const -1))
        (local.set $is_kept (i32.const 1))
        (local.set $end (i32.add (local.get $start) (i32.const 1)))

        ;; Follow the moves as far as they go, and note each match on the way.
        (local.set $at (local.get $start))
        (local.set $row (i32.add (local.get $table) (local.get $first)))
        (block $searched
          (loop $character
            (local.set $column
              (i32.load (i32.add (local.get $columns) (i32.shl
                (i32.load (i32.add (local.get $text) (i32.shl (local.get $at) (i32.const 2))))
                (i32.const 2)))))
            (local.set $state (i32.load (i32.add (local.get $row) (local.get $column))))
            (br_if $searched (i32.lt_s (local.get $state) (i32.const 0)))
            (local.set $row (i32.add (local.get $table) (local.get $state)))
            (if (i32.ge_s (i32.load (local.get $row)) (i32.const 0))
              (then
                (local.set $rule (i32.load (local.get $row)))
                (local.set $is_kept (i32.load offset=4 (local.get $row)))
                (local.set $end (i32.add (local.get $at) (i32.const 1)))))
            (br_if $searched (i32.eq (i32.add (local.get $at) (i32.const 1)) (local.get $length)))
            (local.set $at (i32.add (local.get $at) (i32.const 1)))
            (br $character)))

        ;; Back up to the last match.
        (local.set $backup (i32.sub (local.get $at) (local.get $end)))
        (br_if $stop (i32.gt_s (local.get $backup) (local.get $max_backup)))
        (if (i32.gt_s (local.get $backup) (i32.const 0))
          (then
            (local.set $in_vain
              (i64.add (local.get $in_vain) (i64.extend_i32_u (local.get $backup))))))

        (if (local.get $is_kept)
          (then
            (i32.store (local.get $out) (local.get $rule))
            (i32.store offset=4 (local.get $out) (local.get $start))
            (i32.store offset=8 (local.get $out) (local.get $end))
            (local.set $out (i32.add (local.get $out) (i32.const 12)))))
        (local.set $start (local.get $end))
        (br $lexeme)))
    (local.get $start) (local.get $out) (local.get $in_vain)))
