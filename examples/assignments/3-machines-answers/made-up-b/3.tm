start right
accept done
right 0|1 -> right ~ R
right _ -> done 1 R
