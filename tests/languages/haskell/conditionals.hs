{-# LANGUAGE CPP, LambdaCase, QuasiQuotes, TemplateHaskell, MagicHash #-}
module Main (
#if FULL
  extra,
#endif
  main) where

#include "config.h"
#define TWICE(x) \
  (x + x)

#if MIN_VERSION_base(4,9,0)
newer :: Int
newer = 1
#else
older :: Int
older = 0
#endif

makeLenses ''Config

page = [html|
phantom :: Int
|]

main :: IO ()
main = do
  let helper n = n + 1
      plain = 2
  forM_ [1] \case
    0 -> pure ()

instance {-# OVERLAPPING #-} forall a. Show a => Pretty (Map.Map k [a]) where
  pretty :: a -> String
  pretty = show
  (<>) = undefined

instance Pretty [a]
type Kinded :: Type
data Kinded = forall a. Show a => Kinded !a {-# UNPACK #-} !Int
data instance Vector Int = Ints [Int]
(f `on` g) x = x
box# !x = x
(low, high) = (1, 2)
größe ∷ Int → Int
größe = id
