{#if open
  <p class="

<script>
  function kept() {}
</script>
