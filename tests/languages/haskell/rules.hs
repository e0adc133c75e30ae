module Shop.Cart (
  total
) where

data Item
  = Book {title :: String, pages :: Int}
  | Gift Int

class Show a => Priced a where
  price :: a -> Int

instance Priced Item where
  price (Gift cents) = cents
  price _ = 1

{-
phantom :: Int
-}
total :: [Item]
      -> Int
total [] = 0
total items
  | null items = 0
  | otherwise = go items
  where
    go xs = length ('"' : xs)

(<+>) :: a -> a -> a
a <+> b = a

spec = do
  it "adds" $ do
    pending
