total :: [Int] -> Int
total = go
  where
    go :: [Int] -> Int
    -- An empty list weighs nothing.
    go [] = 0
    go (x : xs) = x + go xs

data Term a where
  Lit :: Int -> Term Int
