defmodule Shop.Cart do
  @moduledoc """
  def phantom do
  """
  @limit 10
  @type t :: %__MODULE__{}
  defstruct [:owner, items: []]

  @doc "Adds the prices up."
  @spec total(t) ::
          integer
  def total([]), do: 0

  def total(items)
      when is_list(items) do
    ~r/["(]/
  rescue
    _ -> ?"
  end

  defmacro __using__(_) do
  end

  test "is zero at first" do
  end
end

defimpl Shop.Priced, for: Shop.Cart do
  def price(_), do: 0
end
