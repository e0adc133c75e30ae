defmodule Bell do
  def ring(name) do
    text = "hello
  end

  def chime do
    "bye"
  end
end
