tools:
  mix: { from: Debian elixir, version: elixir --short-version }

projects:
  mix:
    files:
      mix.exs: |
        defmodule App.MixProject do
          use Mix.Project
          def project, do: [app: :app, version: "1.4.0"]
        end
      test/test_helper.exs: |
        ExUnit.start()

recipes:
  mix-test-failure:
    batch: 6
    tool: mix
    project: mix
    files:
      test/cart_test.exs: |
        defmodule CartTest do
          use ExUnit.Case
          test "starts empty", do: assert(Enum.sum([]) == 0)
          test "applies the discount", do: assert(Enum.sum([10, 20]) == 27)
        end
    run: mix test
    family: test
    line: ['1\) test applies', "Assertion with"]

  mix-warnings-as-errors:
    batch: 7
    tool: mix
    project: mix
    files:
      lib/cart.ex: |
        defmodule Cart do
          def total(items, coupon), do: Enum.sum(items)
        end
    run: mix compile --warnings-as-errors
    family: [build, lint]
    line: ["is unused", "Compilation failed"]
