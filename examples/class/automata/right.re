(a*b*)*abb
