defmodule Oven do
  def heat(level) do
    if level do
      :on
  end

  def cool(level) do
    level
  end
end

defmodule Tray do
  def size, do: 1
end
