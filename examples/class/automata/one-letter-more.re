(a|b)+abb
