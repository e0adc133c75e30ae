defmodule Shop.Cart do
  def before, do: 1

  def unfinished(items) do
    Enum.map(items, fn item ->
      price(item,
  end

  @doc "The last."
  @spec later(integer) :: integer
  def later(0), do: 0
  def later(count), do: count
end
