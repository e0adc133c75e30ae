defmodule Shop.Cart do
  use GenServer
  import Ecto.Query, only: [from: 2]
  alias Shop.{Item, Owner}
  @behaviour Shop.Priced
  @limit 10

  @spec total(t) :: integer
  def total(%Item{} = item) when is_map(item) do
    # ignored(1)
    if ready?(item), do: item.price |> round |> Money.new("not_called(1)")
    Enum.map([], &discount/1)
  end
end
