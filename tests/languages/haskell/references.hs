module Shop.Cart where

import Data.List (sortOn)
import qualified Shop.Item as Item

data Cart = Cart [Item.Item] deriving (Eq, Show)

instance Priced Cart

total :: Cart -> Money
total (Cart items) = Money $ Item.price first `plus` discount "not_called 1" -- ignored 1
