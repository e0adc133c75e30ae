{#each { length: 3 }, index}
  {#snippet cell(index)}
    <br>
  {/snippet}
{/each}

<script>
  function kept() {}
</script>
