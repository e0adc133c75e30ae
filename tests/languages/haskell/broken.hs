module Shop.Cart where

before :: Int
before = 1

unfinished :: [Item] -> Int
unfinished items = sum (map (\item ->

after :: Int -> Int
after 0 = 0
after n = n

data Later = Later
