<template>
  <div :class="{ a: b >
    <p
</template>

<script setup>
function before() {}
function edited( {
function after() {}
</script>
