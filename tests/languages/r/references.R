library(stats)
source("tides.R")
LIMIT <- 3

#' The rate for a week.
weekly.rate <- function(cases, people) {
  scale <- function(x) x * 1e5
  total <- stats::median(cases)
  scale(total / people)
}

`%+%` = \(a, b) paste(a, b)

Boat <- R6::R6Class("Boat", public = list(
  moor = function(at) self$tie(at)
))

setGeneric("area", function(shape) standardGeneric("area"))
setMethod("area", "Circle", function(shape) 1)
setClass("Circle", representation(r = "numeric"))

test_that("rates are scaled", {
  expect_equal(weekly.rate(1, 1), 1e5)
})
