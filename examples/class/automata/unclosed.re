(a|b*abb
