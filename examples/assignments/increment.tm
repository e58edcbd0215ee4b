# Adds 1 to a binary number, and stops on its first digit.
start right
accept done
alphabet 0 1

right 0|1 -> right ~ R
right _   -> carry _ L
carry 1   -> carry 0 L
carry 0|_ -> left  1 L
left  0|1 -> left  ~ L
left  _   -> done  _ R
