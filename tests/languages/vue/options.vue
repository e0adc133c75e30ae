<template lang="pug">
div(v-if="a < b") {{ a }}
  p <b> text
</template>

<script src="./other.js"></script>
<script lang="tsx">
export default defineComponent({
  name: "Counter",
  data() {
    return { count: 0 }
  },
  methods: {
    add(): void {},
    draw: () => <p />,
  },
})
</script>
