{-# LANGUAGE GADTs, PatternSynonyms, TypeFamilies #-}
module Shop.Cart (total, Item (..)) where

import qualified Data.Map as Map

-- | Something to buy.
data Item
  = Book {title, author :: String}
  | Gift Int -- ^ In cents.
  | Item :+ Item
  deriving (Show)

-- | A name for a customer.
newtype Owner = Owner {name :: String}

data Expr a where
  Zero, One :: Expr Int
  If :: Expr Bool -> Expr a -> Expr a

type Cart = [Item]

type family Price a where
  Price Item = Int

class (Show a) => Priced a where
  type Unit a
  price :: a -> Int
  price _ = 0
  low, high :: a

instance Priced Item where
  price (Gift cents) = cents
  price _ = 1

deriving instance Eq Owner

{- | Adds the prices up.
phantom :: Int
-}
total ::
  Cart -> -- not empty
  Int
total [] = 0
-- The usual case.
total items
  | null items = zero
  | otherwise = go items
  where
    zero :: Int
    zero = 0
    go :: Cart -> Int
    go [] = 0
    go (x : xs) = price x + go xs
{-# INLINE total #-}

(<+>) :: Cart -> Cart -> Cart
a <+> b = a ++ b

cart `without` item = cart

least, most :: Int
least = 1
most = let step = 2 in step

total' = total

pattern Free :: Item
pattern Free = Gift 0

pattern Pair a b <- a :+ b

foreign import ccall "sin" sine :: Double -> Double

spec :: Spec
spec = describe "total" $ do
  it "is zero at first" $
    total [] `shouldBe` 0
  it "adds" do
    pending
