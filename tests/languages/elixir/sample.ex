defmodule Shop.Cart do
  @moduledoc """
  What a customer is about to buy.

      def phantom, do: :ok
  """
  use GenServer
  @behaviour Shop.Priced
  @limit 10
  @enforce_keys [:owner]
  defstruct [:owner, items: []]

  @typedoc "A cart."
  @type t :: %__MODULE__{}
  @opaque page(item) :: [item]
  @callback price(t) :: integer
  @callback map(t, (a -> b)) :: [b] when a: var, b: var

  @doc """
  Adds the prices up.
  """
  @spec total(t) ::
          integer
  def total(%{items: []}), do: 0

  # The usual case.
  def total(%{items: items}) when is_list(items) do
    Enum.sum(items)
  end

  def total(cart, discount), do: total(cart) - discount

  @impl true
  def init(state) do
    {:ok, state}
  rescue
    _ -> :error
  end

  @doc false
  def add(cart, item, count \\ 1)
  def add(cart, _item, 0), do: cart

  def add(cart, item, count)
      when count > 0
      when is_float(count),
      do: [item | cart]

  defp empty?, do: true
  def version when true, do: 1
  defdelegate size(cart), to: Enum, as: :count
  defguard is_full(cart) when length(cart) > @limit
  def left <~> right, do: {left, right}

  defmacro __using__(_options) do
    quote do
      @inherited true
      def injected, do: :ok
    end
  end

  for name <- [:a, :b] do
    def unquote(name)(), do: 1
    def known?(unquote(name)), do: true
  end

  defmodule Line do
    schema "lines" do
      field :count, :integer
      belongs_to :cart, Shop.Cart
      timestamps()
    end
  end
end

defprotocol Shop.Priced do
  @doc "In cents."
  def price(thing)
end

defimpl Shop.Priced, for: Shop.Cart do
  def price(cart), do: 0
end

defmodule Shop.CartTest do
  describe "total/1" do
    @tag :slow
    test "is zero at first", %{cart: cart} do
      assert cart
    end

    test "is pending"
  end
end
