<!-- A counter. -->
<template>
  <Tabs.Root v-if="count > 0" @click="add">
    <template #title>{{ count < 2 ? "function fake() {}" : "" }}</template>
    <input>
  </Tabs.Root>
</template>

<script>
export const LIMIT = 3
</script>

<script setup generic="T extends Array<string>" lang="ts">
import { ref } from "vue"

interface Props {
  step: number
}
const count = ref(0)

/** Counts up. */
function add(by: number): void {
  const markup = "<template></template>"
}
</script>

<style scoped lang="scss">
.counter {
  &:hover { color: red; }
}
</style>

<style lang="stylus">
.other
  color red
</style>

<i18n>
{"en": {"title": "Count"}}
</i18n>
