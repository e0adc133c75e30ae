<script>
  import Badge from "./Badge.svelte";
</script>

{#snippet row(item)}
  <Badge title="about {round(item)}" onclick={() => save(item)} />
{/snippet}

{#each sorted(items) as item}
  {@render row(item)}
{/each}
