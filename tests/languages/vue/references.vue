<template>
  <Badge :text="format(total)" @click="save()">{{ plural(total) }}</Badge>
</template>

<script setup lang="ts">
import Badge from "./Badge.vue"

function save(order: Order) {
  send(order)
}
</script>
